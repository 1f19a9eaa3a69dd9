"""A corpus's files, whether packed or not."""

import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from csv import Error as CsvError
from gzip import BadGzipFile
from pathlib import Path, PurePosixPath
from typing import IO
from xml.etree.ElementTree import ParseError

from ottenok.errors import OttenokError

_DAMAGE = (
    *(ValueError, LookupError, TypeError, EOFError, CsvError, ParseError),
    *(tarfile.TarError, BadGzipFile, zlib.error),
)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the failure to read a corpus file into an error that names it."""
    try:
        yield
    except FileNotFoundError as error:
        raise OttenokError(
            f"{error.filename} is missing; `ottenok data list` shows the corpora and their sources"
        ) from error
    except _DAMAGE as error:
        raise OttenokError(f"{path} is not in the corpus's format: {error!r}") from error


def read_part(folder: Path, part: str) -> dict[str, str]:
    """Texts by file name, of the subfolder `part` or of that folder in a .tar.gz beside it."""
    with reading(folder / part):
        files = {path.name: path.read_bytes() for path in (folder / part).glob("*.*")}
        for path in [] if files else sorted(folder.glob("*.tar.gz")):
            with path.open("rb") as file:
                files |= {at.name: data for at, data in members(file) if at.parent.name == part}
        if not files:
            raise FileNotFoundError(2, "", str(folder / part))
        # Offsets count carriage returns, so line ends stay as they are.
        return {name: data.decode("utf-8") for name, data in sorted(files.items())}


def members(stream: IO[bytes]) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The plain files of a .tar.gz."""
    with tarfile.open(fileobj=stream, mode="r|gz") as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield PurePosixPath(member.name), file.read()
