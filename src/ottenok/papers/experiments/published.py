"""The figures that the papers report."""

# Rusnachenko's dissertation: F1 on the three-scale test, three-scale CV and two-scale test.
# The BERT rows are multilingual BERT's. Of a classical model it gives one figure.
ATTITUDES: dict[tuple[str, str], tuple[float, ...]] = {
    **{
        (name, variant): (f1,)
        for name, f1 in {
            "naive-bayes": 16.0,
            "svm": 16.0,
            "random-forest": 27.0,
            "gradient-boosting": 28.0,
        }.items()
        for variant in ("plain", "grid")
    },
    ("cnn", "plain"): (31.4, 28.7, 65.9),
    ("cnn", "joint"): (39.6, 32.8, 74.3),
    ("pcnn", "plain"): (32.5, 29.6, 63.3),
    ("pcnn", "joint"): (39.7, 31.6, 70.5),
    ("lstm", "plain"): (31.6, 27.9, 65.3),
    ("lstm", "joint"): (39.5, 31.6, 75.4),
    ("bilstm", "plain"): (32.4, 28.6, 71.2),
    ("bilstm", "joint"): (38.8, 32.0, 68.4),
    ("att-cnn", "plain"): (29.7, 27.6, 66.2),
    ("att-cnn", "joint"): (39.9, 30.0, 72.7),
    ("att-pcnn", "plain"): (32.6, 29.9, 63.3),
    ("att-pcnn", "joint"): (39.9, 32.2, 67.8),
    ("ian", "plain"): (32.2, 30.8, 63.5),
    ("ian", "joint"): (36.7, 30.7, 72.6),
    ("att-blstm", "plain"): (32.3, 27.5, 68.2),
    ("att-blstm", "joint"): (37.3, 31.0, 71.2),
    ("bert", "plain"): (30.0, 26.9, 68.9),
    ("bert", "pretrain"): (31.1, 30.5, 67.7),
    ("bert-qa", "plain"): (33.8, 28.6, 65.4),
    ("bert-qa", "pretrain"): (35.5, 30.1, 65.2),
    ("bert-nli", "plain"): (37.0, 29.2, 58.4),
    ("bert-nli", "pretrain"): (36.0, 33.6, 68.2),
}

# Kosterin and Paramonov: weighted F, and the mixed class's F. OpenSentimentCorpus stands in for
# their balanced news corpus.
SENTENCES: dict[str, dict[str, tuple[float, float]]] = {
    "open-sentiment-corpus": {
        "att-lstm": (0.35, 0.33),
        "dual-att-gru": (0.36, 0.35),
        "bert-single": (0.65, 0.54),
        "bert-multi": (0.65, 0.55),
        "bert-dual": (0.66, 0.58),
    },
    "semeval-2014-en": {
        "att-lstm": (0.76, 0.53),
        "dual-att-gru": (0.74, 0.49),
        "bert-single": (0.83, 0.65),
        "bert-multi": (0.82, 0.63),
        "bert-dual": (0.81, 0.63),
    },
}
