"""The choices behind one training run, and the files that they name."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ottenok.errors import OttenokError
from ottenok.papers import (
    ARCHITECTURES,
    BERTS,
    CLASSICAL,
    CONTEXT_BERTS,
    DEFAULT_ENCODER,
    SENTENCE_BERTS,
    SENTENCE_NETWORKS,
    Supervision,
)
from ottenok.papers.terms import Lexicons

if TYPE_CHECKING:
    from ottenok.papers.vectors import WordVectors

_EPOCHS = {
    **dict.fromkeys(CONTEXT_BERTS, 10),
    **dict.fromkeys(SENTENCE_BERTS, 3),
    **dict.fromkeys(SENTENCE_NETWORKS, 6),
}
_USUAL_EPOCHS = 36


@dataclass(frozen=True)
class Setup:
    architecture: str
    vectors: Path | None = None
    encoder: str = DEFAULT_ENCODER
    frames: Path | None = None
    lexicon: Path | None = None
    epochs: int | None = None
    frozen_layers: int = 0
    grid: bool = False
    supervision: Supervision = "none"
    seed: int = 0

    def __post_init__(self) -> None:
        name = self.architecture
        if self.needs_vectors and not self.vectors:
            raise OttenokError(
                f"{name} needs word vectors; give --vectors a word2vec file, or a .tar from "
                "https://github.com/natasha/navec"
            )
        if self.grid and name not in CLASSICAL:
            raise OttenokError(f"a grid search is for {', '.join(CLASSICAL)}, not for {name}")
        if self.supervision == "pretrain" and name in CLASSICAL:
            raise OttenokError(f"{name} cannot be pre-trained; use --supervision joint")

    @property
    def needs_vectors(self) -> bool:
        return self.architecture not in CLASSICAL + BERTS

    @property
    def passes(self) -> int:
        return self.epochs or _EPOCHS.get(self.architecture, _USUAL_EPOCHS)

    @property
    def lexicons(self) -> Lexicons:
        return _lexicons(self.frames, self.lexicon)

    @property
    def word_vectors(self) -> "WordVectors":
        return _vectors(self.vectors)

    def summary(self) -> dict[str, Any]:
        """What bears on this architecture's result, with files by their names."""
        name, summary = self.architecture, dict[str, Any]()
        if name in ARCHITECTURES["attitudes"]:
            summary["frames"] = self.frames.name if self.frames else "built-in"
        if name in CLASSICAL:
            summary["lexicon"] = self.lexicon.name if self.lexicon else "none"
        else:
            summary["epochs"] = self.passes
        if self.needs_vectors and self.vectors:
            summary["vectors"] = self.vectors.name
        if name in BERTS:
            encoder = Path(self.encoder).name if Path(self.encoder).exists() else self.encoder
            summary |= {"encoder": encoder, "frozen layers": self.frozen_layers}
        return summary | {"seed": self.seed}


_lexicons = cache(Lexicons.load)


@cache
def _vectors(path: Path) -> "WordVectors":
    from ottenok.papers.vectors import WordVectors

    return WordVectors(path)
