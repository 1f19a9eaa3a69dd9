"""A trained architecture as a model folder. `base` does what the architecture does not."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import safetensors.torch

from ottenok.errors import OttenokError
from ottenok.model.folder import MINILM, Folder
from ottenok.model.folder import save as save_folder
from ottenok.model.reading import Encoded, Mention, Reader, Reading, Stance, Words
from ottenok.nn.hardware import device
from ottenok.papers import ARCHITECTURES, BERTS, CLASSICAL, SENTENCE_NETWORKS, check_choice
from ottenok.papers.classical import GRAPH, SavedClassical
from ottenok.papers.contexts import Context, near_pairs
from ottenok.papers.embedders import TermEmbedder, WordEmbedder
from ottenok.papers.learning import Classifier, Predictor
from ottenok.papers.networks import WEIGHTS, Network
from ottenok.papers.setup import Setup
from ottenok.papers.terms import Lexicons
from ottenok.papers.vectors import NAVEC, WORD2VEC, WordVectors
from ottenok.pipeline.loading import load_reader
from ottenok.text.frames import Lexicon

RUNTIME = "paper"
_FRAMES, _TONES = "frames.json", "tones.json"


class PaperReader:
    def __init__(self, classifier: Predictor, lexicons: Lexicons | None, base: Reader) -> None:
        """With lexicons the classifier reads contexts; without them, sentences."""
        self._classifier, self._lexicons, self._base = classifier, lexicons, base

    def encode(self, sentences: Sequence[Words]) -> list[Encoded]:
        return self._base.encode(sentences)

    def find_names(self, sentence: Encoded) -> tuple[Mention, ...]:
        return self._base.find_names(sentence)

    def read(self, sentence: Encoded, names: Sequence[Mention] | None) -> Reading:
        words, reading = sentence.words, self._base.read(sentence, names)
        if self._lexicons is None:
            return reading._replace(sentiment=tuple(self._classifier.chances([words])[0].tolist()))
        terms, places = self._lexicons.terms(words, [m for m in reading.mentions if m.type])
        pairs = list(near_pairs(places))
        contexts = [Context(terms, places[first], places[second]) for first, second in pairs]
        signs = self._classifier.chances(contexts)[:, :2].tolist() if contexts else []
        stances = (Stance(*pair, *chances) for pair, chances in zip(pairs, signs, strict=True))
        return reading._replace(stated=(), implied=tuple(stances))


def save(path: Path, setup: Setup, classifier: Classifier, card: str) -> None:
    files = classifier.files()
    settings: dict[str, Any] = {"architecture": setup.architecture}
    if setup.architecture in ARCHITECTURES["sentences"]:
        settings |= dict(Folder.open("base").settings) | {
            "verdict": ()
        }  # Its classes are not base's.
    else:
        settings |= dict(Folder.open("base").settings) | {"merge": "vote", "stated_threshold": None}
        files[_FRAMES] = setup.lexicons.frames.to_json().encode()
        files[_TONES] = json.dumps(setup.lexicons.tones, ensure_ascii=False).encode()
    save_folder(path, RUNTIME, MINILM, (), files, settings, card)


def restore(folder: Folder) -> tuple[Predictor, Lexicons | None]:
    if folder.runtime != RUNTIME:
        raise OttenokError(f"{folder.path} is not a model of one of the papers' architectures")
    name = str(folder.settings.get("architecture"))
    check_choice("architecture", name, ARCHITECTURES["attitudes"] + ARCHITECTURES["sentences"])
    lexicons = None
    if name in ARCHITECTURES["attitudes"]:
        frames = Lexicon.from_json(folder.read(_FRAMES).decode())
        lexicons = Lexicons(frames, json.loads(folder.read(_TONES)))
    if name in CLASSICAL:
        return SavedClassical(folder.read(GRAPH)), lexicons
    if name in BERTS:
        from ottenok.papers.bert import SECOND_SEGMENTS, BertEmbedder

        network = Network(name, BertEmbedder.blank(folder.read, SECOND_SEGMENTS.get(name)))
    else:
        file = NAVEC if NAVEC in folder.checksums else WORD2VEC
        folder.read(file)  # For the checksum: navec reads only from a path.
        embedder = WordEmbedder if name in SENTENCE_NETWORKS else TermEmbedder
        network = Network(name, embedder(WordVectors(folder.path / file)))
    network.load_state_dict(safetensors.torch.load(folder.read(WEIGHTS)))
    return network.to(device()).eval(), lexicons


def load(folder: Folder) -> Reader:
    return PaperReader(*restore(folder), load_reader(Folder.open("base")))
