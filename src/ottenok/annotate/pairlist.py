"""Which pairs of a pair list are trusted without the operator's word."""

from dataclasses import dataclass

from ottenok.errors import OttenokError
from ottenok.formats.pairs import MIN_COUNT, MIN_DIFFERENCE, Pair


@dataclass(frozen=True, slots=True)
class Thresholds:
    min_count: int = MIN_COUNT
    min_difference: float = MIN_DIFFERENCE
    or_confirmed: bool = False
    """Whether a single story will do if the model confirms it. Only with the default count."""

    def __post_init__(self) -> None:
        if self.min_count < 1 or not 0 <= self.min_difference <= 1:
            raise OttenokError("the least count is 1 or more, and the least difference 0 to 1")
        if self.min_count != MIN_COUNT:
            object.__setattr__(self, "or_confirmed", False)

    def judge(self, pair: Pair, is_confirmed: bool = False) -> Pair:
        least = 1 if is_confirmed and self.or_confirmed else self.min_count
        return pair.judged(least, self.min_difference)


DEFAULT_THRESHOLDS = Thresholds(or_confirmed=True)
