"""What users call their columns."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ottenok.text.characters import without_yo

SURELY_TEXT = ("text", "текст")
# These may as well be the title above a table.
TEXTS = ("texts", "тексты", "reviews", "отзывы")
# Each list is in order of preference.
TEXT = (
    *(*SURELY_TEXT, "content", "body", "full text", "полный текст", "содержание", "контент"),
    *("review", "review text", "отзыв", "текст отзыва", "message", "сообщение", "текст сообщения"),
    *("article", "статья", "текст статьи", "новость", "текст новости", "текст публикации"),
    *("comment", "комментарий", "текст комментария", "post", "пост", "текст поста"),
    *("sentence", "предложение", *TEXTS),
)
# Marketplaces cut a review into these and a comment.
PROS = ("достоинства", "плюсы", "преимущества", "что понравилось", "pros", "advantages")
CONS = ("недостатки", "минусы", "что не понравилось", "cons", "disadvantages")
ANY_TEXT = (*TEXT, *PROS, *CONS)
TITLE = ("title", "заголовок", "headline")
ID = ("id", "ид", "идентификатор", "номер", "№", "№ п/п")


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    return without_yo(re.sub(r"[\s_-]+", " ", str(name)).strip().casefold())


def find(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that bears the earliest of the names, whatever its letter case or spacing."""
    return next(iter(_bearing(tuple(columns), tuple(names))), None)


def find_all(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """Likewise, a column for each name that has one."""
    return list(_bearing(tuple(columns), tuple(names)))


@lru_cache(maxsize=256)  # Each row of a file asks the same.
def _bearing(columns: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    folded = {fold(column): column for column in reversed(columns)}
    found = (name if name in columns else folded.get(fold(name)) for name in names)
    return tuple(dict.fromkeys(column for column in found if column is not None))
