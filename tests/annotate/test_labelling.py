import pytest

from ottenok.annotate.pairlist import Thresholds


@pytest.fixture
def label(collect, workspace, recognise):
    def run(news, least=1, **options):
        collect(news)
        workspace.trust(Thresholds(least, 0.3))
        recognise.seen.clear()
        return list(workspace.documents(find_entities=recognise, workers=1, **options))

    return run


def test_a_title_needs_a_trusted_pair_and_its_sign(label, recognise):
    body = "Канада, Чили, Перу и Куба."
    titles = ["Канада осудила Чили", "Канада хвалит Чили", "Канада ругает Чили", "Перу хвалит Кубу"]
    assert [d.id for d in label([(title, body) for title in titles], least=2)] == [0, 2]
    assert recognise.seen == [body, body]


def test_sentences_that_hold_the_pair_are_kept(label, recognise):
    kept = ["Олег Дронов давно спорит с Российской Федерацией.", "В РФ Дронову не рады."]
    body = f"Шёл дождь. {kept[0]} Дронов уехал в Перу. Россия молчит.\n\n{kept[1]}"
    (document,) = label([("Дронов осудил Россию", body)])
    assert document.text == "Дронов осудил Россию\n\n" + "\n".join(kept)
    assert recognise.seen == kept
    assert {e.name: [document.text[a:b] for a, b in e.mentions] for e in document.entities} == {
        "Дронов": ["Дронов", "Олег Дронов", "Дронову"],
        "Россия": ["Россию", "Российской Федерацией", "РФ"],
    }
    (attitude,) = document.attitudes
    assert (attitude.subject, attitude.object, attitude.label) == ("Дронов", "Россия", "negative")
    assert [(e.sentence, e.frame) for e in attitude.evidence] == [
        (0, "осудить"),
        (1, None),
        (2, None),
    ]


def test_doubtful_titles_are_kept_on_request(label):
    assert label(["Канада вряд осудила Кубу"]) == []
    assert len(label(["Канада вряд осудила Кубу"], keep_doubtful=True)) == 1


def test_neutral_pairs_end_in_a_later_place_that_is_no_state(label, workspace):
    news = [("Дронов осудил Белова", "С Урала Дронов привёз на Байкал и в Оттаву Белова.")]
    assert "neutral_pairs" not in label(news)[0].meta
    (document,) = label(news, neutral=True)
    assert document.meta["neutral_pairs"] == [
        {"subject": "Дронов", "object": "Байкал", "sentence": 1}
    ]
    with workspace.path.open("a", encoding="utf-8") as file:
        file.write("Байкал\tДронов\t\t\t\t\tpositive\n")
    assert label(news, neutral=True)[0].meta["neutral_pairs"] == []


def test_a_product_is_in_no_neutral_pair(label):
    (document,) = label(["Дронов осудил Белова: «Сапсан» ушёл на Урал"], neutral=True)
    assert {pair["subject"] for pair in document.meta["neutral_pairs"]} == {"Дронов", "Белов"}


def test_by_default_one_story_will_do_if_the_model_confirms_it(collect, workspace):
    collect(["Перу хвалит Кубу", "Канада вряд осудила Чили"])
    assert [(p.subject, p.sign) for p in workspace.pairs()] == [
        ("Канада", None),
        ("Перу", "positive"),
    ]
    for thresholds in Thresholds(2), Thresholds(3, or_confirmed=True):
        assert not any(pair.sign for pair in workspace.pairs(thresholds))
