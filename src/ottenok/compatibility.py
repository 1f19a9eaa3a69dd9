"""What to say when this installation cannot do what is asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from ottenok.errors import OttenokError


def check_version(what: object, found: object, supported: int, remedy: str = "") -> None:
    """`remedy` is what the user can do instead of upgrading."""
    if found != supported:
        raise OttenokError(
            f"{what} has format version {found!r}, and this release reads {supported}; "
            f"upgrade ottenok{remedy and f', or {remedy}'}"
        )


@contextmanager
def needing_extra(extra: str, purpose: str = "this command") -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise OttenokError(
            f"{purpose} needs {error.name}, from the {extra} extra; in Ottenok's folder run "
            f'pip install ".[{extra}]"'
        ) from error
