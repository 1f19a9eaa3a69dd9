"""A document's words as a table shows them: short, on one line, and without markup."""

from functools import cached_property

from ottenok.document import Attitude, Document, Span
from ottenok.storage.values import plain
from ottenok.text.characters import visible
from ottenok.text.markup import mask_markup

_LONGEST_QUOTATION = 300


class Quoter:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _masked(self) -> str:
        return mask_markup(self._document.text)

    def words(self, span: Span | None) -> str:
        return plain(" ".join(visible(self._masked[slice(*span)]).split())) if span else ""

    def sentence(self, index: int, focus: Span | None = None) -> str:
        """A long sentence is cut to the words around the focus."""
        sentence = self._document.sentences[index]
        middle = sum(focus) // 2 if focus else 0
        latest = sentence.end - _LONGEST_QUOTATION
        start = max(sentence.start, min(middle - _LONGEST_QUOTATION // 2, latest))
        end = min(sentence.end, start + _LONGEST_QUOTATION)
        text = self.words((start, end))
        if start > sentence.start:
            text = f"…{text.split(' ', 1)[-1]}"
        return f"{text.rsplit(' ', 1)[0]}…" if end < sentence.end else text

    def attitude(self, attitude: Attitude) -> str:
        if not attitude.evidence:
            return ""
        first = attitude.evidence[0]
        return self.sentence(first.sentence, first.expression or first.object)
