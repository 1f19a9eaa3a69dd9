import zipfile

import pytest
from pytest import approx

from ottenok.corpora import rusentrel
from ottenok.document import Attitude
from ottenok.errors import OttenokError
from ottenok.evaluate import attitudes
from ottenok.evaluate.submissions import read_submission, write_submission


def test_the_measure_on_a_worked_example(tmp_path):
    (tmp_path / "etalon").mkdir()
    files = {
        "synonyms.txt": "канада, оттава\nчили\nперу\n",
        "etalon/art46.opin.txt": "Канада, Чили, pos, current\nЧили, Перу, neg, current\n"
        "Перу, Чили, pos, current\n",
        "etalon/art47.opin.txt": "Канада, Перу, pos, current\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    answers = [
        Attitude("Оттаву", "Чили", "positive"),
        Attitude("Канада", "Чили", "negative"),  # A later duplicate.
        Attitude("Канада", "Оттава", "negative"),  # A self-pair.
        Attitude("Марс", "Чили", "negative"),  # An unknown name.
        Attitude("Чили", "Перу", "negative"),
        Attitude("Чили", "Канада", "negative"),
    ]
    scores = attitudes.score(tmp_path, {46: answers}, [46, 47])
    positive, negative = scores.signs.values()
    assert (positive.precision, positive.recall) == (0.5, 0.25)
    assert (negative.precision, negative.recall) == (0.75, 1)
    assert scores.f1 == approx((1 / 3 + 6 / 7) / 2)
    assert (scores.two_scale_f1, scores.coverage) == (1, 0.5)


def test_a_submission_survives_the_round_trip(tmp_path):
    answers = {46: [Attitude("Канада", "Чили", "negative")], 47: []}
    write_submission(tmp_path / "run.zip", answers)
    assert read_submission(tmp_path / "run.zip") == answers
    write_submission(tmp_path / "run.zip", {46: [Attitude("Рой,\nАнна", "Чили", "positive")]})
    assert read_submission(tmp_path / "run.zip") == {46: [Attitude("Рой Анна", "Чили", "positive")]}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": ""}, "no files named like"),
        ({"46.opin.txt": "a, b, pos\n\na;b;neg"}, r"46\.opin\.txt, line 3"),
        ({"46.opin.txt": "", "old/art46.opin.txt": ""}, "two files"),
    ],
)
def test_a_bad_submission_is_refused(tmp_path, files, message):
    with zipfile.ZipFile(tmp_path / "run.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    with pytest.raises(OttenokError, match=message):
        read_submission(tmp_path / "run.zip")


def test_leaving_articles_out_does_not_shrink_the_split():
    assert attitudes.split_of([46, 47]) == "test"
    assert attitudes.split_of(rusentrel.FOLDS[1]) == "fold-1"
    with pytest.raises(OttenokError, match="no article 70"):
        attitudes.split_of([46, 70])


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("att-cnn-fixed-20e-f1-41", 0.2992),
        ("cv3_att-pcnn_e40_i0", 0.3191),
        ("cv3_att-pcnn_e40_i1", 0.2931),
        ("cv3_att-pcnn_e40_i2", 0.2785),
        ("self-rusentrel-11", 1.0),
    ],
)
def test_archived_runs_get_the_leaderboards_scores(shared_data, name, known):
    answers = read_submission(shared_data / "rusentrel-submissions" / f"{name}.zip")
    articles = attitudes.articles_of(attitudes.split_of(answers))
    scores = attitudes.score(shared_data / "rusentrel", answers, articles)
    assert scores.f1 == approx(known, abs=0.005)
