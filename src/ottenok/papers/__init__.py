"""The models and experiments of the two papers that Ottenok follows. This file needs no torch."""

from typing import Literal

from ottenok.errors import OttenokError

Task = Literal["attitudes", "sentences"]
Supervision = Literal["none", "pretrain", "joint"]
"""How a distantly labelled corpus is used: not at all, before the main one, or along with it."""

CLASSICAL = ("knn", "naive-bayes", "svm", "random-forest", "gradient-boosting")
CONTEXT_NETWORKS = ("cnn", "pcnn", "lstm", "bilstm", "att-cnn", "att-pcnn", "ian", "att-blstm")
CONTEXT_BERTS = ("bert", "bert-qa", "bert-nli")
ATTENTIVE = ("att-cnn", "att-pcnn", "ian", "att-blstm")
SENTENCE_NETWORKS = ("att-lstm", "dual-att-gru")
SENTENCE_BERTS = ("bert-single", "bert-multi", "bert-dual")

BERTS = CONTEXT_BERTS + SENTENCE_BERTS
ARCHITECTURES: dict[Task, tuple[str, ...]] = {
    "attitudes": CLASSICAL + CONTEXT_NETWORKS + CONTEXT_BERTS,
    "sentences": SENTENCE_NETWORKS + SENTENCE_BERTS,
}
DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def check_choice(what: str, name: str, choices: tuple[str, ...]) -> None:
    if name not in choices:
        raise OttenokError(f"there is no {what} {name!r}; choose from {', '.join(choices)}")
