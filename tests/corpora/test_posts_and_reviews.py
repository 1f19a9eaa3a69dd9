import gzip

import pytest

from ottenok.corpora import bank_reviews, catalogue, news, rusentitweet, sentirueval
from ottenok.corpora.splits import SPLITS
from ottenok.errors import OttenokError
from ottenok.record import Record


def splits_of(reader, folder):
    return {split: reader.read(folder, split) for split in SPLITS}


def write_tweets(path, *rows):
    columns = ("".join(f'<column name="{k}">{v}</column>' for k, v in r.items()) for r in rows)
    content = f"<database>{''.join(f'<table>{c}</table>' for c in columns)}</database>".encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)


def test_stars_give_a_bank_reviews_class(tmp_path):
    rows = "".join(f'"Отзыв {n},\nв две строки",{n % 5 + 1}\n' for n in range(100))
    (tmp_path / bank_reviews.FILE).write_bytes(gzip.compress(f"text,stars\n{rows}".encode()))
    parts = splits_of(bank_reviews, tmp_path)
    documents = [document for part in parts.values() for document in part]
    assert all(parts.values())
    assert len({document.text for document in documents}) == len(documents) == 100
    classes = dict(enumerate(["negative", "negative", "mixed", "positive", "positive"], 1))
    assert {(d.meta["stars"], d.sentiment) for d in documents} == classes.items()
    assert catalogue.identify(tmp_path, "sentences").name == "bank-reviews"


def test_rusentitweet_drops_greetings_and_keeps_retweets_together(tmp_path):
    rows = ["text,label,id", "Привет,speech,a", "Хм,skip,b"]
    for n in range(50):
        rows += [f"Твит {n},positive,{n}", f"RT @kot: твит {n} http://t.co/{n},positive,{n}"]
    (tmp_path / rusentitweet.FILE).write_text("\n".join(rows), "utf-8")
    parts = splits_of(rusentitweet, tmp_path).values()
    assert all(len(part) == 2 * len({d.id for d in part}) > 0 for part in parts)
    assert [d.sentiment for part in parts for d in part] == ["positive"] * 100
    assert catalogue.identify(tmp_path, "sentences").name == "rusentitweet"


def test_sentirueval_finds_brands_and_trains_on_no_later_tweet(tmp_path):
    both = {
        "text": "В альфа банке лучше, чем в Сбере",
        "alfabank": 1,
        "sberbank": -1,
        "vtb": "NULL",
    }
    later = [{"text": f"МТС {n}", "mts": 0} for n in range(20)]
    repeated = {"text": "RT @kot: мтс 1 http://t.co/a", "mts": 0}
    write_tweets(tmp_path / "banks-train.xml", both, both, {"text": "Без оценки", "vtb": "NULL"})
    write_tweets(tmp_path / "telecoms-train.xml.gz", repeated)
    write_tweets(tmp_path / "banks-test_etalon.xml")
    write_tweets(tmp_path / "telecoms-test_etalon.xml", *later)
    [tweet], dev, test = splits_of(sentirueval, tmp_path).values()
    assert [
        (e.name, e.sentiment, [tweet.text[a:b] for a, b in e.mentions]) for e in tweet.entities
    ] == [
        ("Сбербанк", "negative", ["Сбере"]),
        ("Альфа-Банк", "positive", ["альфа банке"]),
    ]
    assert 0 < len(dev) < 20
    assert sorted(d.text for d in dev + test) == sorted(row["text"] for row in later)
    assert catalogue.identify(tmp_path, "tone").name == "sentirueval-2015-tweets"


@pytest.mark.parametrize(
    ("reader", "name"),
    [
        (bank_reviews, bank_reviews.FILE),
        (rusentitweet, rusentitweet.FILE),
        (sentirueval, "banks-test_etalon.xml"),
    ],
)
def test_a_missing_or_damaged_file_is_named(tmp_path, reader, name):
    with pytest.raises(OttenokError, match=f"{name} is missing"):
        reader.read(tmp_path, "train")
    (tmp_path / name).write_text("other,columns\n1,2\n")
    with pytest.raises(OttenokError, match=f"{name} is not in the corpus's format"):
        reader.read(tmp_path, "train")


def test_whole_channels_and_sites_are_held_out():
    def part(**meta):
        return news.publisher_split(Record("Текст", meta=meta))

    assert [part(channel=c) for c in ("РИА Новости", "Ньюсач/Двач", "Другой")] == [
        "dev",
        "test",
        "train",
    ]
    assert part() == part(site="RT на русском") == "train"
    sites = [part(site=f"site{n}.ru") for n in range(600)]
    assert 30 < sites.count("dev") < 70
    assert 30 < sites.count("test") < 70
