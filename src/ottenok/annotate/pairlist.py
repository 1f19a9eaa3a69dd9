"""Which pairs of a pair list are trusted without the operator's word."""

from dataclasses import dataclass

from ottenok.errors import OttenokError
from ottenok.formats.pairs import MIN_COUNT, MIN_DIFFERENCE, Pair


@dataclass(frozen=True, slots=True)
class Thresholds:
    min_count: int = MIN_COUNT
    min_difference: float = MIN_DIFFERENCE

    def __post_init__(self) -> None:
        if self.min_count < 1 or not 0 <= self.min_difference <= 1:
            raise OttenokError("the least count is 1 or more, and the least difference 0 to 1")

    def judge(self, pair: Pair) -> Pair:
        return pair.judged(self.min_count, self.min_difference)
