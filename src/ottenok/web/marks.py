"""What to mark in a sentence: mentions and frames. Offsets count from the sentence's start."""

from bisect import bisect_right
from collections import defaultdict

from ottenok.document import Document, Span
from ottenok.text.morphology import lemmas
from ottenok.text.words import split_words

MentionMark = tuple[int, int, int]


def mentions_by_sentence(document: Document) -> dict[int, list[MentionMark]]:
    """Each sentence's (start, end, entity number), in order and without overlaps."""
    starts = [sentence.start for sentence in document.sentences]
    found: dict[int, list[MentionMark]] = defaultdict(list)
    spans = ((a, -b, n) for n, entity in enumerate(document.entities) for a, b in entity.mentions)
    reached = 0
    for start, negated_end, number in sorted(spans):
        index = bisect_right(starts, start) - 1
        if index < 0 or start < reached or start >= (sentence := document.sentences[index]).end:
            continue
        reached = min(-negated_end, sentence.end)
        found[index].append((start - sentence.start, reached - sentence.start, number))
    return found


def frame_span(sentence: str, frame: str) -> Span | None:
    """Where the frame's words stand, with their «не». A result does not say."""
    words, wanted = split_words(sentence), [set(lemmas(w.text)) for w in split_words(frame)]
    for first in range(len(words) - len(wanted) + 1 if wanted else 0):
        run = words[first : first + len(wanted)]
        if all(forms.intersection(lemmas(w.text)) for forms, w in zip(wanted, run, strict=True)):
            negated = first > 0 and words[first - 1].text.lower() == "не"
            return words[first - negated].start, run[-1].end
    return None
