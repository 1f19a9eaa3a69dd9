from ottenok.corpora import rusentrel
from ottenok.corpora.splits import SPLITS, sentence_key


def test_an_article_loses_its_markers_and_keeps_its_offsets(tmp_path):
    source = (
        "{Author, Unknown} \n\n{Author, Unknown} Канада хвалит Чили.\n"
        "{Author, Unknown} Ждут Канаду.\n"
    )
    marks = [("PER", "Author"), ("LOC", "Канада"), ("GEOPOLIT", "Чили"), ("LOC", "Канаду")]
    files = {
        "synonyms.txt": "автор, author\nканада\nчили, сантьяго\nперу\n",
        "train/art1.txt": source,
        "train/art1.ann": "".join(
            f"T{n}\t{kind} {source.index(name)} {source.index(name) + len(name)}\t{name}\n"
            for n, (kind, name) in enumerate(marks)
        ),
        "train/art1.opin.txt": "Канада, Сантьяго, pos, currentЧили, Канада, neg, current\n"
        "Канада, Чили, neg, past\nКанада, Перу, neg, current\n",
        "train/art1.author.txt": "Author, Чили, neg, current\n",
    }
    (tmp_path / "train").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
    (article,) = rusentrel.read_articles(tmp_path, [1])
    assert article.text == "\n\nКанада хвалит Чили.\n\nЖдут Канаду.\n\n"
    assert [article.sentence_text(i) for i in (0, 1)] == ["Канада хвалит Чили.", "Ждут Канаду."]
    assert [
        (e.name, e.type, e.sentiment, [article.text[a:b] for a, b in e.mentions])
        for e in article.entities
    ] == [("Канада", "LOC", "neutral", ["Канада", "Канаду"]), ("Чили", "GEO", "negative", ["Чили"])]
    assert [(a.subject, a.object, a.label) for a in article.attitudes] == [
        ("Канада", "Чили", "positive")
    ]


def test_the_splits_share_out_the_articles():
    splits = [rusentrel.articles_of(split) for split in SPLITS]
    assert list(map(len, splits)) == [30, 12, 29]
    assert tuple(sorted(sum(splits, ()))) == rusentrel.ARTICLES


def test_only_train_repeats_test_articles(shared_data):
    def texts(split):
        documents = rusentrel.read(shared_data / "rusentrel", split)
        return {d.id: sentence_key(d.text) for d in documents}

    train, dev, test = map(texts, SPLITS)
    assert tuple(n for n in test if test[n] in train.values()) == rusentrel.REPEATED
    assert not set(dev.values()) & set(test.values())
