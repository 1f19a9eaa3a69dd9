from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok import Document, Entity, OttenokError, Sentence
from ottenok.web import contents
from ottenok.web.marks import frame_span, mentions_by_sentence
from ottenok.web.report import write_report


def test_past_the_room_only_evidence_and_mixed_texts_are_kept(analyzer, monkeypatch):
    monkeypatch.setitem(contents.ROOM, "any", 30)
    monkeypatch.setattr(contents, "MAX_DOCUMENTS", 4)
    plain, mixed = "Тихо. Перу осуждает Чили.", "То хвалит, то осуждает."
    data = contents.contents(enumerate(analyzer.map([plain, plain, "Тихо кругом.", mixed, ""])))
    assert [[s[0] for s in row["sentences"]] for row in data["documents"]] == [[0, 1], [1], [], [0]]
    assert (data["omitted"]["texts"], data["omitted"]["documents"]) == (2, 1)
    assert sum(sum(row["counts"]) for row in data["documents"]) == 6


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("выступить против", "выступили против"),
        ("осудить", "не осуждён"),
        ("хвалить", None),
        ("", None),
    ],
)
def test_a_frame_is_found_in_any_form(frame, expected):
    text = "Они выступили против, и он не осуждён."
    span = frame_span(text, frame)
    assert (span and text[slice(*span)]) == expected


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(1, 9))))
def test_marks_stay_inside_their_sentence_and_apart(spans):
    entities = tuple(Entity("имя", "PER", ((start, start + size),)) for start, size in spans)
    document = Document("а" * 40, sentences=(Sentence(2, 12), Sentence(15, 25)), entities=entities)
    for marks in mentions_by_sentence(document).values():
        ends = [0, *(offset for start, end, _ in marks for offset in (start, end)), 10]
        assert ends == sorted(ends)


def test_a_malformed_result_is_named_and_the_old_report_stays(analyzer, tmp_path):
    path = tmp_path / "report.html"
    path.write_text("old")
    with pytest.raises(OttenokError, match="the result a1 is malformed"):
        write_report([replace(analyzer("Да."), id="a1", sentiment="good")], path)
    assert path.read_text() == "old"


def test_a_document_draws_itself_with_markup_as_text(analyzer):
    html = analyzer('Перу осуждает <img src="x">. Да <i>.')._repr_html_()
    assert ">Перу</b> осуждает <b" in html
    assert "Перу → &lt;img src=&quot;x&quot;&gt;" in html
    assert "<img" not in html
    assert "<i>" not in html
