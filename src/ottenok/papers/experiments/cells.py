"""A folder of results, each stored as soon as it is known."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import process_time
from typing import Any

from ottenok.errors import OttenokError
from ottenok.papers import check_choice
from ottenok.storage.atomic import atomic

FORMAT_VERSION = 1
NOT_RUN = "not run"
SHIPPED = ("base", "large")

Cell = dict[str, Any]


@dataclass(frozen=True)
class Cells:
    folder: Path
    report: Callable[[str], None] = lambda message: None

    def path(self, *key: str, suffix: str = ".json") -> Path:
        return self.folder / "cells" / (".".join(key) + suffix)

    def get(self, *key: str) -> Cell | None:
        if not (path := self.path(*key)).exists():
            return None
        try:
            cell = json.loads(path.read_bytes())
            is_readable = cell["version"] == FORMAT_VERSION
        except (ValueError, KeyError, TypeError):
            is_readable = False
        if not is_readable:
            raise OttenokError(f"{path} is damaged or from another release; delete it")
        return cell

    def fill(self, key: Sequence[str], settings: Cell, compute: Callable[[], Cell]) -> None:
        """Compute the cell unless it is there."""
        if cell := self.get(*key):
            if cell["settings"] != settings:
                raise OttenokError(
                    f"{self.path(*key)} was made with {_listed(cell['settings'])}, not with "
                    f"{_listed(settings)}; delete it, or name another output folder"
                )
            return
        started = process_time()
        cell = {"version": FORMAT_VERSION, "settings": settings} | compute()
        cell["cpu_seconds"] = seconds = round(process_time() - started, 1)
        with atomic(self.path(*key)) as draft:
            draft.write_text(json.dumps(cell, ensure_ascii=False, indent=1) + "\n", "utf-8")
        self.report(f"{' '.join(key)}: F1 {cell['f1']:.3f}, {seconds} s of processor time")

    def write(self, name: str, *parts: str) -> Path:
        with atomic(path := self.folder / name) as draft:
            draft.write_text("\n\n".join(filter(None, parts)) + "\n", "utf-8")
        return path


def chosen(what: str, listed: str, groups: Mapping[str, Sequence[str]]) -> list[str]:
    """Names with commas between, where a group's name stands for its members; "all" is one."""
    names = tuple(dict.fromkeys(name for group in groups.values() for name in group))
    groups = {"all": names, **groups}
    picked = [name.strip().lower() for name in listed.split(",") if name.strip()]
    for name in picked:
        check_choice(what, name, (*groups, *names))
    return list(dict.fromkeys(member for name in picked for member in groups.get(name, [name])))


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def settings_note(cells: Iterable[tuple[str, Cell | None]]) -> str:
    """Which models had which settings."""
    models: dict[str, dict[str, None]] = {}
    for name, cell in cells:
        if cell and cell["settings"]:
            models.setdefault(_listed(cell["settings"]), {})[name] = None
    return "\n".join(f"- {', '.join(names)}: {listed}" for listed, names in models.items())


def _listed(settings: Cell) -> str:
    return ", ".join(f"{key} {value}" for key, value in settings.items())
