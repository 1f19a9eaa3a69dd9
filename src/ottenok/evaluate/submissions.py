"""The RuSentRel leaderboard's archives: a zip with a file `N.opin.txt` for each article."""

import re
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from ottenok.corpora.rusentrel import SIGNS, parse_attitudes
from ottenok.document import Attitude
from ottenok.errors import OttenokError
from ottenok.evaluate.attitudes import Answers
from ottenok.storage.atomic import atomic
from ottenok.text.decoding import decode

_MEMBER = re.compile(r"(?:.*/)?(?:art)?(\d{1,9})\.opin\.txt", re.IGNORECASE)
_LABEL = re.compile(r",.*,\s*(?:pos|neg|neu)\s*(?:,|$)")
_SHORT = {sign: short for short, sign in SIGNS.items()}


def read_submission(path: Path) -> dict[int, list[Attitude]]:
    answers = {}
    try:
        with ZipFile(path) as archive:
            for member in filter(None, map(_MEMBER.fullmatch, archive.namelist())):
                if (number := int(member[1])) in answers:
                    raise OttenokError(f"article {number} has two files")
                answers[number] = _parse(decode(archive.read(member[0])), member[0])
    except OSError as error:
        raise OttenokError(f"{path}: {error.strerror}") from error
    except (BadZipFile, zlib.error, RuntimeError, OttenokError) as error:
        raise OttenokError(f"{path}: {error}") from error
    if not answers:
        raise OttenokError(f"{path} has no files named like 46.opin.txt")
    return answers


def write_submission(path: Path, answers: Answers) -> None:
    with atomic(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        for number, attitudes in answers.items():
            lines = (
                f"{_field(a.subject)}, {_field(a.object)}, {_SHORT[a.label]}, current\n"
                for a in attitudes
            )
            archive.writestr(f"{number}.opin.txt", "".join(lines))


def _parse(source: str, name: str) -> list[Attitude]:
    # A file in another layout would otherwise score as an empty one.
    for number, line in enumerate(source.splitlines(), 1):
        if line.strip() and not _LABEL.search(line):
            raise OttenokError(
                f'{name}, line {number}: expected "subject, object, pos|neg", got "{line[:80]}"'
            )
    return parse_attitudes(source)


def _field(name: str) -> str:
    return " ".join(name.replace(",", " ").split())
