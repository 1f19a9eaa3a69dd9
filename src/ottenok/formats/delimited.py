"""CSV and TSV, as spreadsheets and scripts write them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, pairwise

from ottenok.errors import OttenokError
from ottenok.formats.lines import MAX_LINE_LENGTH, check_decoded, read_lines
from ottenok.formats.names import TEXTS, fold
from ottenok.formats.sources import OnError, Source, placed

_SAMPLE_LINES = 60
_NUMBER = re.compile(r"\d[\d.,:T -]*")
_NO_SEPARATOR = "\x1f"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Quotes in front count too, so that `unguard` can tell ours from the user's.
_FORMULA = re.compile(r"'*(?!-\d+(?:[.,]\d+)?(?:e[-+]?\d+)?\Z)(?:[\t\r]|\s*[=+\-@])")


def guard(cell: str) -> str:
    """The cell, with a quote in front if a spreadsheet would take it for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_delimited(
    source: Source, known: Collection[str], on_error: OnError
) -> Iterator[tuple[int, list[str]]]:
    """Rows with the lines where they begin. `known` holds the folded names of likely columns."""
    csv.field_size_limit(MAX_LINE_LENGTH)
    lines = read_lines(source)
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and (hint := _SEPARATOR_HINT.fullmatch(sample[0])):
        separator, sample[0] = hint[1], "\n"
    else:
        separator = _find_separator(sample, known, "\t" if source.format == "tsv" else ",")
    for number, cells in _split(chain(sample, lines), separator, source.name, on_error):
        try:
            check_decoded("".join(cells))
        except OttenokError as error:
            on_error(placed(f"{source.name}, line {number}", error))
        else:
            yield number, [unguard(cell) for cell in cells]


def _find_separator(sample: list[str], known: Collection[str], usual: str) -> str:
    """The one that reveals known columns or, failing that, gives rows of the most even width."""
    sample = [line[:10_000] for line in sample]

    def merit(separator: str) -> tuple[int, float]:
        rows = [row for row in csv.reader(sample, delimiter=separator[0]) if any(row)] or [[""]]
        if separator == _NO_SEPARATOR:
            name = fold(rows[0][0])
            if name in known and name not in TEXTS:
                return 0, 1.0
            # With a blank line under it, «Отзывы» is more likely a title than the one column.
            return 0, 0.9 if name in known and "".join(sample[1:2]).strip() else 0.5
        # A comma with a space after it belongs to a text, unless the header is typed that way.
        if separator.endswith(" "):
            split = [row for row in rows[:1] if row[1:] and _is_spaced(row)]
        else:
            split = [row for row in rows if not _is_spaced(row)]
        names = [sum(len(cell) < 100 and fold(cell) in known for cell in row) for row in split]
        widths = Counter(map(len, split))
        evenness = 0 if separator.endswith(" ") else max(widths.values(), default=0) / len(rows)
        return max(names, default=0), evenness

    return max([_NO_SEPARATOR, usual, ",", ";", "\t", "|", ", ", "; ", "| "], key=merit)


def _is_spaced(row: list[str]) -> bool:
    return all(cell.startswith(" ") for cell in row[1:])


def _split(
    lines: Iterable[str], separator: str, name: str, on_error: OnError
) -> Iterator[tuple[int, list[str]]]:
    separator, spaced = separator[0], len(separator) > 1
    feed, width = _Feed(lines), 0
    while True:
        number = feed.start_row()
        try:
            reader = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
            cells = next(reader, None)
        except csv.Error:
            # Scripts that quote nothing write rows such as: "Зенит" победил
            line, closed = feed.keep_first_line()
            if not closed and separator != "\t":
                on_error(placed(f"{name}, line {number}", "a quote opens and never closes"))
                continue
            cells = _unquoted(line, separator)
        if cells is None:
            return
        if feed.taken[1:] and _are_rows(feed.taken, separator, width or len(cells)):
            cells = _unquoted(feed.keep_first_line()[0], separator)
        width = len(cells) or width
        yield number, cells


def _unquoted(line: str, separator: str) -> list[str]:
    return line.rstrip("\r\n").split(separator)


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a quoted cell is really whole rows, between a stray quote and one such as 27"."""
    rows = [_unquoted(line, separator) for line in lines if line.strip("\r\n")]
    if width < 2 or len(rows) < 2 or any(len(row) != width for row in rows):
        return False
    columns = list(zip(*rows, strict=True))
    if separator == ",":  # Texts are full of commas, so only ids that count up are proof.
        return any(map(_counts_up, columns))
    has_key = any(all(map(_NUMBER.fullmatch, column)) for column in columns)
    # A text may hold a tab too, but hardly as many on each line as the table has.
    starts_with_words = separator == "\t" and not _NUMBER.fullmatch(rows[0][0])
    return has_key or (starts_with_words and all(cell.strip('" ') for cell in columns[0]))


def _counts_up(cells: tuple[str, ...]) -> bool:
    are_numbers = all(cell.isdecimal() and len(cell) < 20 for cell in cells)
    return are_numbers and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


class _Feed:
    """Lines for csv.reader, able to take back those that a stray quote swallowed."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.taken: list[str] = []
        self._returned: deque[str] = deque()
        self._done = self._reread = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._returned.popleft() if self._returned else next(self._lines, ""):
            self.taken.append(line)
            yield line

    def start_row(self) -> int:
        self._done += len(self.taken)
        self.taken = []
        return self._done + 1

    def keep_first_line(self) -> tuple[str, bool]:
        """The row's first line, and whether its quotes are in pairs."""
        line, *swallowed = self.taken
        self.taken = [line]
        self._returned.extendleft(reversed(swallowed))
        self._reread += len(swallowed)
        if self._reread > 10 * (self._done + len(self._returned)) + 1000:
            raise OttenokError(f"too many unclosed quotes by line {self._done + 1}")
        return line, line.count('"') % 2 == 0
