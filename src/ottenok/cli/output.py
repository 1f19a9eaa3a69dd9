"""Where the results of `analyze` go, and in which format."""

import gzip
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, Self, TextIO, get_args

import typer

from ottenok.cli.view import render
from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import write_results
from ottenok.formats.levels import Level
from ottenok.formats.sheets import TABLE_FORMATS
from ottenok.storage.atomic import atomic

Format = Literal["view", "jsonl", "json", "csv", "tsv", "xlsx", "parquet", "html"]
_SUFFIXES: dict[str, Format] = {f".{name}": name for name in get_args(Format)[1:]} | {
    ".txt": "view",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".htm": "html",
    "": "jsonl",
}


@dataclass(frozen=True, slots=True)
class Output:
    path: Path | None
    format: Format
    level: Level | None

    @classmethod
    def choose(cls, path: Path | None, format: Format | None, level: Level | None) -> Self:
        if path is None or path == Path("-"):
            if format == "html" or (format in ("xlsx", "parquet") and sys.stdout.isatty()):
                raise OttenokError(f"--format {format} needs a file; add -o result.{format}")
            return cls(None, format or ("view" if sys.stdout.isatty() else "jsonl"), level)
        format = format or _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix)
        if format is None:
            raise OttenokError(
                f"cannot tell the format of {path}; add --format, or end the name in one of "
                ".jsonl, .json, .csv, .tsv, .xlsx, .parquet, .html, .txt"
            )
        output = cls(path, format, level)
        if output.is_packed and format in ("xlsx", "parquet", "html"):
            raise OttenokError(f"{format} is not written packed; drop .gz from {path}")
        return output

    @property
    def is_packed(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".gz"

    @property
    def has_earlier_file(self) -> bool:
        return self.path is not None and self.path.is_file() and self.path.stat().st_size > 0

    @property
    def shows_whole_rows(self) -> bool:
        return self.format in TABLE_FORMATS

    @property
    def is_plain_records(self) -> bool:
        return self.format == "jsonl" and self.level in (None, "documents") and not self.is_packed

    def write(self, documents: Iterable[Document]) -> None:
        if self.path is None:
            stdout = sys.stdout
            # Ray reports a dead worker on standard output, in the middle of the results.
            with redirect_stdout(sys.stderr):
                self._write(documents, stdout.buffer, stdout if stdout.isatty() else None)
            stdout.buffer.flush()
        elif self.format == "html":
            from ottenok.web.report import write_report

            write_report(documents, self.path)
        else:
            with atomic(self.path) as temporary, ExitStack() as stack:
                file: IO[bytes] = stack.enter_context(temporary.open("wb"))
                if self.is_packed:
                    packed = gzip.GzipFile("", "wb", 6, file)
                    file = stack.enter_context(packed)  # type: ignore[arg-type]
                self._write(documents, file)

    def _write(
        self, documents: Iterable[Document], file: IO[bytes], terminal: TextIO | None = None
    ) -> None:
        if self.format != "view":
            write_results(
                documents, file, self.format, self.level, whole_rows=self.shows_whole_rows
            )
            return
        coloured = terminal is not None and not os.environ.get("NO_COLOR")
        for number, document in enumerate(documents):
            text = "\n" * bool(number) + render(document, self.level, coloured=coloured)
            if terminal:
                typer.echo(text, terminal, color=coloured)
            else:
                file.write(f"{text}\n".encode())
                file.flush()
