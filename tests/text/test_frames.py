import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.errors import OttenokError
from ottenok.text.frames import Lexicon
from ottenok.text.words import split_words

PRAISE = {
    "title": ["хвалить"],
    "variants": ["хвалить", "отдать должное"],
    "comment": "",
    "roles": {"a0": "кто", "a1": "кого"},
    "frames": {
        "polarity": [["a0", "a1", "pos", 1.0], ["author", "a0", "neg", 0.7]],
        "effect": [["a1", "+", 0.7]],
        "state": [["a1", "pos", 1.0]],
        "value": [["a0", "a1", 0.7]],
    },
}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Они ОСУДИЛИ нас", "осудить negative"),
        ("Санкции сняли", "санкция negative"),
        ("Сняли санкции", "снять санкции positive"),
        ("Не поддержал", "поддержать negative"),
        ("Не будет поддерживать", "поддерживать negative"),
        ("Не мог не осудить", "осудить negative"),
        ("Не раз хвалил", "хвалить positive"),
        ("Она возмущена", "возмущен negative"),
        ("Он возмутил", "возмутить None"),
        ("Упрёки", "упрек negative"),
        ("Стол у окна", ""),
    ],
)
def test_matching(text, found):
    matches = Lexicon.load().find(split_words(text))
    assert "; ".join(f"{match.entry} {match.sign}" for match in matches) == found


def test_the_longest_entry_wins_even_if_it_begins_later():
    variants = ["дать отпор", "отпор всем врагам", "Чёрный PR"]
    lexicon = Lexicon.from_json(json.dumps({"1": PRAISE | {"variants": variants}}))
    matches = lexicon.find(split_words("дали отпор всем врагам черным pr"))
    assert [(match.start, match.end) for match in matches] == [(1, 4), (4, 6)]


@given(st.lists(st.sampled_from(["не", "будет", "снять", "санкции", ",", "оказал", "помощь"])))
def test_matches_are_in_order_and_apart(words):
    matches = Lexicon.load().find(split_words(" ".join(words)))
    edges = [0, *(edge for match in matches for edge in match[:2]), len(words)]
    assert edges == sorted(edges)


def test_round_trip(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"1": PRAISE}, ensure_ascii=False), "utf-16")
    lexicon = Lexicon.load(tmp_path / "a.json")
    assert lexicon.frames[0].effect == (("a1", "positive", 0.7),)
    lexicon.save(tmp_path / "b.json")
    assert json.loads((tmp_path / "b.json").read_bytes()) == {"1": PRAISE}


@pytest.mark.parametrize(
    "change",
    [
        {"variants": []},
        {"variants": "хвалить"},
        {"variants": [" "]},
        {"roles": ["a0"]},
        {"frames": None},
        {"frames": {"polarty": []}},
        {"frames": {"polarity": ["a0", "a1", "pos", 1]}},
        {"frames": {"polarity": [["a0", "a1", "good", 1]]}},
        {"frames": {"polarity": [["a0", "a1", "pos", 1], ["a0", "a1", "neg", 1]]}},
        {"frames": {"effect": [["a1", "+", 7]]}},
        {"frames": {"state": [["b1", "pos", 1]]}},
    ],
)
def test_a_malformed_frame_is_named(change):
    with pytest.raises(OttenokError, match=r'frame "7_2" \(хвалить\)'):
        Lexicon.from_json(json.dumps({"1": PRAISE, "7_2": PRAISE | change}))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"1": 5}', '{"1": {}, "1": {}}', "[" * 2000])
def test_what_is_no_lexicon_is_refused(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(OttenokError, match=r"a\.json"):
        Lexicon.load(tmp_path / "a.json")


def test_the_built_in_lexicon_is_large_and_finds_each_entry():
    lexicon = Lexicon.load()
    assert len(lexicon.frames) >= 120 and len(set(lexicon.entries)) == len(lexicon.entries) >= 1500
    for frame in lexicon.frames:
        for entry in frame.entries:
            assert [m.frame.id for m in lexicon.find(split_words(entry))] == [frame.id], entry


def test_rusentiframes(shared_data):
    path = shared_data / "rusentiframes" / "collection.json"
    lexicon = Lexicon.load(path.parent)
    entries = lexicon.entries
    assert (len(lexicon.frames), len(entries), len(set(entries))) == (311, 7034, 6788)
    assert json.loads(lexicon.to_json()) == json.loads(path.read_bytes())
