import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.corpora import ruattitudes
from ottenok.document import Attitude, Document, Entity, Evidence, Sentence
from ottenok.errors import OttenokError
from ottenok.text.frames import Lexicon

OLD = """-----------
File: a.htm
TextID: 1
Object: 'перу' b:(0,1) oi:[0] si:{5} d:ner t:[LOC] <AUTH>
Object: 'олег дронов' b:(2,2) oi:[1] si:{-1} d:ner t:[PER]
Attitude: 'перу'->'олег дронов' b:(1) oi:[0, 1] si:{5,-1}
FrameVariant: хвалить (1, 1) b:[a0->a1[pos]] id:(0_1)
Title: Перу снова\xa0хвалит
 Олега Дронова
"""


@pytest.mark.parametrize(
    "content", [OLD, OLD.replace("t:[LOC]", "type:GPE").replace("t:[PER]", "type:PERSON")]
)
def test_both_versions(tmp_path, content):
    (tmp_path / "collection.txt").write_text(content, "utf-8")
    (document,) = ruattitudes.read(tmp_path)
    assert [(e.name, e.type, document.text[slice(*e.mentions[0])]) for e in document.entities] == [
        ("Перу", "GEO", "Перу"),
        ("Олег Дронов", "PER", "Олега Дронова"),
    ]
    evidence = (Evidence(0, "хвалить"),)
    assert document.attitudes == (Attitude("Перу", "Олег Дронов", "positive", 1.0, evidence),)


@given(st.text("ab\n\r:' -", min_size=1), st.sampled_from(["positive", "negative"]))
def test_what_is_written_is_read_back(tmp_path_factory, identifier, sign):
    document = Document(
        "Перу осудило Чили\n\nВ Чили о Перу и Байкале молчат .",
        f"x{identifier}",
        {"neutral_pairs": [{"subject": "Перу", "object": "Байкал", "sentence": 1}]},
        sentences=(Sentence(0, 17), Sentence(19, 51)),
        entities=(
            Entity("Перу", "GEO", ((0, 4), (28, 32))),
            Entity("Чили", "GEO", ((13, 17), (21, 25))),
            Entity("Байкал", "LOC", ((35, 42),)),
        ),
        attitudes=(Attitude("Перу", "Чили", sign, 1.0, (Evidence(0, "осудить"), Evidence(1))),),
    )
    file = io.StringIO()
    ruattitudes.write([document], file, Lexicon.load())
    path = tmp_path_factory.getbasetemp() / "attitudes.txt"
    path.write_text(file.getvalue(), "utf-8")
    (read,) = ruattitudes.read(path)
    assert read.to_dict() == document.to_dict() | {"id": " ".join(document.id.split())}


@pytest.mark.parametrize(
    ("old", "new"), [("b:(2,2)", "b:(9,2)"), ("[0, 1]", "[0, 7]"), ("b:(1)", "?"), ("Title", "X")]
)
def test_damage_is_named(tmp_path, old, new):
    (tmp_path / "a.txt").write_text(OLD.replace(old, new), "utf-8")
    with pytest.raises(OttenokError, match=r"a\.txt, line \d"):
        list(ruattitudes.read(tmp_path / "a.txt"))


def test_the_published_files(shared_data):
    folder = shared_data / "ruattitudes"
    sizes = [sum(len(a.evidence) for a in d.attitudes) for d in ruattitudes.read(folder)]
    assert (len(sizes), sum(sizes)) == (13_450, 35_125)
    sample = list(ruattitudes.read(folder / "sample_v2.txt"))
    assert (len(sample), sum(len(a.evidence) for d in sample for a in d.attitudes)) == (20, 36)
