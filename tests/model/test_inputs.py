import pytest

from ottenok.model.folder import Folder
from ottenok.model.inputs import Vocabulary
from ottenok.model.sessions import vocabulary_of


@pytest.fixture(scope="module")
def vocabulary():
    marks = "осудить\tNa\nтеплый\tp\nизбежать\tr\n".encode()
    return Vocabulary(vocabulary_of(Folder.open("base")).tokenizer, marks)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("осудили", [0, 1, 0, 1, 0]),
        ("ОСУДИВШИЕ", [0, 1, 0, 1, 0]),
        ("теплыми", [0.5, 0, 0, 0, 0]),
        ("избежал", [0, 0, 0, 0, 1]),
        ("стол", [0, 0, 0, 0, 0]),
    ],
)
def test_any_form_of_a_word_has_its_marks(vocabulary, word, expected):
    assert vocabulary.encode([word]).features[1, -5:] / 255 == pytest.approx(expected, abs=0.02)
