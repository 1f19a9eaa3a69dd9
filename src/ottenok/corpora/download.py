"""Fetching a corpus from its makers' repository."""

import hashlib
import tarfile
import tempfile
from collections.abc import Mapping
from fnmatch import fnmatchcase
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from ottenok.corpora.catalogue import Corpus, Origin, cache_folder
from ottenok.corpora.files import members
from ottenok.errors import OttenokError

GITHUB = "https://github.com"
_TIMEOUT_SECONDS = 60


def fetch(corpus: Corpus, host: str = GITHUB) -> Path:
    """The corpus's folder in the cache. It appears whole and verified, or not at all."""
    folder = cache_folder() / corpus.name
    if folder.is_dir():
        return folder
    if not (origin := corpus.origin):
        raise OttenokError(f"get {corpus.name} from its makers and put it in {folder}")
    repository = f"{host.rstrip('/')}/{origin.repository}"
    by_hand = f"get it from {repository}/tree/{origin.commit} and give the folder's path"
    try:
        files = _download(origin, repository)
    except (OSError, ValueError, EOFError, HTTPException, tarfile.TarError) as error:
        raise OttenokError(f"cannot fetch {corpus.name} ({error}); retry, or {by_hand}") from error
    # The digest covers the names too, so a path from the server is trusted only after this.
    if digest(files) != origin.digest:
        raise OttenokError(f"{corpus.name} came with a wrong checksum and was not kept; {by_hand}")
    _store(files, folder)
    return folder


def digest(files: Mapping[str, bytes]) -> str:
    """The SHA-256 of what `sha256sum` prints for the files in the order of their names.

    GitHub does not promise the same bytes for an archive twice, so the files are what is checked.
    """
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256("".join(lines).encode(errors="replace")).hexdigest()


def _download(origin: Origin, repository: str) -> dict[str, bytes]:
    files = {}
    if not any("*" in name for name in origin.files):
        for name in origin.files:
            address = f"{repository}/raw/{PurePosixPath(origin.commit, origin.folder, name)}"
            with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
                files[name] = response.read()
        return files
    address = f"{repository}/archive/{origin.commit}.tar.gz"
    with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
        for path, data in members(response):
            inside = PurePosixPath(*path.parts[1:])  # The archive has one top folder.
            if inside.is_relative_to(origin.folder):
                name = str(inside.relative_to(origin.folder))
                if any(fnmatchcase(name, pattern) for pattern in origin.files):
                    files[name] = data
    return files


def _store(files: Mapping[str, bytes], folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as temporary:
        draft = Path(temporary, folder.name)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process has just fetched it.
                raise
