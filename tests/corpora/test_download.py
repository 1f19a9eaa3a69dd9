import io
import tarfile
import threading
from fnmatch import fnmatchcase
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from ottenok.cli import build_app
from ottenok.corpora import catalogue
from ottenok.corpora.catalogue import Corpus, Origin
from ottenok.corpora.download import digest, fetch
from ottenok.corpora.files import members
from ottenok.errors import OttenokError

FILES = {"train/a.txt": b"one", "train/b.txt": b"two"}
ARCHIVE = "/maker/toy/archive/abc.tar.gz"


def toy(*files):
    origin = Origin("maker/toy", "abc", files or ("train/*",), digest(FILES), "v1")
    return Corpus("toy", "A toy", "The Makers", "CC0", origin)


def pack(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"toy-abc/v1/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OTTENOK_DATA", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def server(cache, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    pages, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{http.server_port}"
        yield SimpleNamespace(url=url, pages=pages, requests=requests)
        http.shutdown()


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_an_archive_is_fetched_once_and_only_its_corpus_kept(server, cache):
    server.pages[ARCHIVE] = pack(FILES | {"README.md": b"other"})
    assert fetch(toy(), server.url) == fetch(toy(), server.url) == cache / "toy"
    assert contents(cache / "toy") == FILES
    assert server.requests == [ARCHIVE]
    assert list(cache.iterdir()) == [cache / "toy"]


def test_named_files_are_fetched_without_the_repository(server):
    server.pages.update({f"/maker/toy/raw/abc/v1/{name}": data for name, data in FILES.items()})
    assert contents(fetch(toy(*FILES), server.url)) == FILES


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "404"),
        (b"<html>", "cannot fetch toy"),
        (pack(FILES)[:40], "cannot fetch toy|wrong checksum"),
        (pack(FILES | {"train/a.txt": b"changed"}), "wrong checksum"),
        (pack(FILES | {"train/../../../out.txt": b""}), "wrong checksum"),
    ],
    ids=["absent", "not an archive", "cut short", "changed", "path outside"],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, body, message):
    if body:
        server.pages[ARCHIVE] = body
    with pytest.raises(OttenokError, match=message):
        fetch(toy(), server.url)
    assert not list(tmp_path.iterdir())


def test_the_commands_show_the_licence_and_the_state(server, monkeypatch):
    monkeypatch.setitem(catalogue.CORPORA, "toy", toy())
    server.pages[ARCHIVE] = pack(FILES)

    def run(*words):
        return CliRunner().invoke(build_app(("data",)), ["data", *words], catch_exceptions=False)

    assert "toy (not fetched)" in run("list").output
    assert "The Makers; licence: CC0" in run("fetch", "toy", "--mirror", server.url).output
    assert "toy (here)" in run("list").output
    with pytest.raises(OttenokError, match="from its makers"):
        run("fetch", "rusentilex", "--mirror", server.url)
    with pytest.raises(OttenokError, match="no corpus 'tyo'"):
        run("fetch", "tyo", "--mirror", server.url)


def test_a_corpus_is_a_path_or_a_name(cache, tmp_path):
    with pytest.raises(OttenokError, match="ottenok data fetch nerel"):
        catalogue.locate("nerel")
    with pytest.raises(OttenokError, match="neither a path nor"):
        catalogue.locate("nowhere")
    (cache / "nerel").mkdir(parents=True)
    assert catalogue.locate("nerel") == cache / "nerel"
    assert catalogue.locate(str(tmp_path)) == tmp_path


def test_a_folder_is_known_by_its_files(tmp_path):
    with pytest.raises(OttenokError, match="not a folder with the files of nerel or"):
        catalogue.identify(tmp_path, "entities")
    (tmp_path / "train.xml").touch()
    assert catalogue.identify(tmp_path).name == "romip-2012"
    (tmp_path / "dev.xml").touch()
    assert catalogue.identify(tmp_path, "sentences").name == "semeval-2016-ru"
    with pytest.raises(OttenokError, match="has labels for sentences"):
        catalogue.identify(tmp_path, "entities")


# The copy of OpenSentimentCorpus is a part of the whole that the digest describes.
@pytest.mark.parametrize(
    "name", [n for n, c in catalogue.CORPORA.items() if c.origin and n != "open-sentiment-corpus"]
)
def test_digests_match_the_real_files(shared_data, name):
    origin, files = catalogue.CORPORA[name].origin, contents(shared_data / name)
    for packed in [data for key, data in files.items() if key.endswith(".tar.gz")]:
        files |= {str(path): data for path, data in members(io.BytesIO(packed))}
    kept = {k: v for k, v in files.items() if any(fnmatchcase(k, p) for p in origin.files)}
    assert digest(kept) == origin.digest
