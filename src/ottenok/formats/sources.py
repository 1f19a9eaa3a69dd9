"""Paths, folders and archives as one flat run of named byte streams."""

import gzip
import io
import logging
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ottenok.errors import OttenokError
from ottenok.storage.paths import STDIN, StrPath, checked_path

OnError = Callable[[OttenokError], object]

MB = 2**20
# Real text packs about five to one. An archive is refused when it passes both limits.
MAX_UNPACKED = 256 * MB
MAX_PACKING_RATIO = 100

FORMATS = {
    suffix: name
    for name, suffixes in {
        "txt": ".txt .text .md",
        "jsonl": ".jsonl .jsonlines .ndjson",
        "json": ".json",
        "csv": ".csv",
        "tsv": ".tsv .tab",
        "tskv": ".tskv",
        "xlsx": ".xlsx .xlsm .xls .xlsb .ods",
        "parquet": ".parquet .pq",
        "docx": ".docx",
        "html": ".html .htm .xhtml",
        "gz": ".gz",
        "zip": ".zip",
        # These hold text too, so passing over them in silence would lose it.
        "unsupported": ".pdf .doc .rtf .odt .epub .fb2 .rar .7z .tar .tgz .bz2 .xz .zst",
    }.items()
    for suffix in suffixes.split()
}


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    stream: IO[bytes]
    format: str | None
    encoding: str | None = None
    """Detected, unless it is given."""
    is_live: bool = False
    """A pipe or a terminal, which may pause for long."""

    def read(self, limit: int) -> bytes:
        """All of it, for the formats that cannot be read piece by piece."""
        data = io.BytesIO()
        while chunk := self.stream.read(MB):
            if data.tell() + len(chunk) > limit:
                raise OttenokError(f"larger than the limit of {limit // MB} MB; split it")
            data.write(chunk)
        return data.getvalue()


def format_of(name: str) -> str | None:
    return FORMATS.get(PurePosixPath(name).suffix.lower())


def raise_error(error: OttenokError) -> None:
    raise error


@lru_cache(maxsize=1024)  # Said once, though a progress bar reads the input a second time.
def note(message: str) -> None:
    """Tell the user of a guess that was made about their files."""
    logging.getLogger(__name__).warning(message)


@contextmanager
def reporting(place: str, on_error: OnError = raise_error) -> Iterator[None]:
    """Pass what goes wrong in the block to `on_error`, with the place in front."""
    try:
        yield
    except _PlacedError:
        raise
    except (OttenokError, OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        on_error(placed(place, getattr(error, "strerror", None) or error))


class _PlacedError(OttenokError):
    """Its message already names the file, so outer blocks leave it alone."""


def placed(place: str, problem: object) -> OttenokError:
    return _PlacedError(f"{place}: {problem}")


def list_files(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """The named files, and the readable files under the named folders in natural order."""
    files = []
    for given in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        path = Path(checked_path("a file to read", given))
        if path != STDIN and path.is_dir():
            found = sorted(_walk(path), key=lambda file: _natural(file.as_posix()))
            if not found:
                raise OttenokError(f"{path}: the folder has no files of a known format")
            files += found
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise OttenokError(f"{path}: no such file or folder")
    return files


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_dir():
            if not path.is_symlink() and not _is_litter(path.name):
                yield from _walk(path)
        elif _is_wanted(path.name) and path.is_file():
            yield path


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _is_wanted(name: str) -> bool:
    return format_of(name) is not None and not any(map(_is_litter, name.split("/")))


def _natural(name: str) -> list[Any]:
    """2.txt is before 10.txt, and messages.html before messages2.html."""
    parts = re.split(r"(\d+)", name.removesuffix(PurePosixPath(name).suffix))
    return [[int(part) if index % 2 else part for index, part in enumerate(parts)], name]


def open_sources(
    paths: StrPath | Iterable[StrPath], on_error: OnError = raise_error
) -> Iterator[Source]:
    """Each source is open until the next one is asked for."""
    for path in list_files(paths):
        name = "stdin" if path == STDIN else os.fsencode(path.as_posix()).decode(errors="replace")
        with (
            reporting(name, on_error),
            _open_stdin() if path == STDIN else path.open("rb") as stream,
        ):
            source = Source(name, stream, format_of(name), is_live=not stream.seekable())
            yield from unpack(source, on_error)


def _open_stdin() -> AbstractContextManager[IO[bytes]]:
    if sys.stdin is not sys.__stdin__:
        return nullcontext(sys.stdin.buffer)
    # Python aborts if it exits while another thread waits on the buffer of sys.stdin.
    return open(0, "rb", closefd=False)


def unpack(source: Source, on_error: OnError, *, in_zip: bool = False) -> Iterator[Source]:
    if source.format == "gz":
        stream = io.BufferedReader(_Gunzip(source.stream))
        source = Source(source.name, stream, format_of(source.name[: -len(".gz")]))
    if source.format == "gz" or (source.format == "zip" and in_zip):
        raise OttenokError("an archive inside an archive; unpack it first")
    if source.format == "unsupported":
        raise OttenokError("this format is not read; unpack it, or save it as txt or docx")
    if source.format != "zip":
        yield source
        return
    with zipfile.ZipFile(source.stream) as archive:
        check_packing(archive)
        members = {_member_name(member): member for member in archive.infolist()}
        wanted = [name for name in members if _is_wanted(name) and not name.endswith("/")]
        if not wanted:
            raise OttenokError("the archive has no files of a known format")
        for inner in sorted(wanted, key=_natural):
            name = f"{source.name}/{inner}"
            with reporting(name, on_error), _open_member(archive, members[inner]) as member:
                yield from unpack(Source(name, member, format_of(name)), on_error, in_zip=True)


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & 0x800 or member.filename.isascii():
        return member.filename
    # Without the flag zipfile assumes cp437; Russian Windows means cp866, and macOS UTF-8.
    try:
        raw = member.filename.encode("cp437")
    except UnicodeEncodeError:
        return member.filename
    return raw.decode() if raw.decode(errors="ignore").encode() == raw else raw.decode("cp866")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise OttenokError("protected by a password; unpack it first")
    # zipfile unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OttenokError("packed by a method other than deflate; unpack it first")
    return archive.open(member)


def check_packing(archive: zipfile.ZipFile) -> None:
    """Refuse a zip bomb by its declared sizes, which zipfile holds it to."""
    members = archive.infolist()
    _check_ratio(sum(m.compress_size for m in members), sum(m.file_size for m in members))


def _check_ratio(packed: int, unpacked: int) -> None:
    if unpacked > max(MAX_UNPACKED, MAX_PACKING_RATIO * packed):
        raise OttenokError(
            f"unpacks to over {MAX_UNPACKED // MB} MB and over {MAX_PACKING_RATIO} times its "
            "size, which is past the limit; if you trust it, unpack it first"
        )


class _Gunzip(io.RawIOBase):
    """A gzip file declares no size that can be trusted, so it is counted as it unpacks."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._packed = packed
        self._file = gzip.GzipFile(fileobj=packed, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto1(buffer)
        if self._packed.seekable():
            _check_ratio(self._packed.tell(), self._file.tell())
        return count


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Raise if `output` is one of the inputs under any name, or is read as part of a folder."""
    if not Path(output).is_file():
        return
    written = Path(output).stat()
    for path in list_files(path for path in inputs if path is not None):
        if os.path.samestat(written, os.fstat(0) if path == STDIN else path.stat()):
            raise OttenokError(
                f"the output {output} is also an input ({path}); write to another place"
            )
