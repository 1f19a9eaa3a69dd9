"""The operator desk: `ottenok annotate`'s pair list, over HTTP."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException, Response

from ottenok.annotate.export import write_corpus
from ottenok.annotate.pairlist import Thresholds
from ottenok.annotate.workspace import Contribution, Workspace
from ottenok.document import SIGNS, Sign
from ottenok.formats import names
from ottenok.formats.pairs import Pair, write_pairs
from ottenok.web.bodies import MAX_BODY, OWN_LIMIT, json_response
from ottenok.web.workbench.desk_news import DeskNews
from ottenok.web.workbench.downloads import temporary_file
from ottenok.web.workbench.messages import Say
from ottenok.web.workbench.uploads import FileName, TextColumns, Upload, read_file

MAX_LISTED = 500
_DOWNLOADS = ("corpus.jsonl", "corpus.txt", "pairs.tsv", "pairs.synonyms.csv")
Shown = Literal["all", "trusted", "untrusted", "decided"]


def desk_routes(news: DeskNews) -> APIRouter:
    router = APIRouter(prefix="/workbench/desk", include_in_schema=False, max_body_size=MAX_BODY)
    path = news.pair_list

    # Checking every title's grammar is slow, and its result changes only with the news.
    checked: dict[object, list[Contribution]] = {}

    def corpus_of(desk: Workspace) -> _Corpus:
        key = tuple(desk.sources())
        if (found := checked.get(key)) is None:
            checked.clear()
            found = checked[key] = list(desk.contributions())
        return _Corpus(desk.articles_by_pair(found), desk.pairs())

    @router.get("")
    def state(say: Say) -> Response:
        found: dict[str, Any] = news.state() | {"ready": False}
        found["failure"] = say(found["failure"])
        if not found["reading"] and path.exists() and (found["files"] or not found["takesNews"]):
            with Workspace(path) as desk:
                found |= {
                    "ready": True,
                    "thresholds": asdict(desk.thresholds),
                    "synonyms": desk.synonyms(),
                    "articles": desk.counts().articles,
                    "downloads": _DOWNLOADS,
                }
        return json_response(found)

    @router.post("/news", max_body_size=OWN_LIMIT)
    def add_news(data: Upload, name: FileName, text_column: TextColumns = None) -> None:
        news.add(read_file(name, data, text_column))

    @router.delete("/news/{key}")
    def remove_news(key: str) -> None:
        news.remove(key)

    @router.get("/pairs")
    def pairs(shown: Shown = "all", query: str = "") -> Response:
        sizes: Counter[str] = Counter()
        listed: list[dict[str, Any]] = []
        with Workspace(path) as desk:
            corpus = corpus_of(desk)
            for pair in corpus.pairs:
                if query and names.fold(query) not in names.fold(f"{pair.subject} {pair.object}"):
                    continue
                kinds = ["all", "trusted" if pair.sign else "untrusted"]
                kinds += ["decided"] * bool(pair.decision)
                sizes.update(kinds)
                if shown in kinds and len(listed) < MAX_LISTED:
                    listed.append(_row(pair) | {"effects": corpus.effects(pair)})
        return json_response({"pairs": listed, "sizes": sizes, "corpus": corpus.size})

    @router.put("/thresholds")
    def set_thresholds(thresholds: Thresholds) -> None:
        with Workspace(path) as desk:
            desk.trust(thresholds)

    @router.put("/decision")
    def decide(
        subject: Annotated[str, Body()],
        object: Annotated[str, Body()],
        decision: Annotated[str | None, Body()] = None,
    ) -> None:
        with Workspace(path) as desk:
            desk.decide(subject, object, decision)

    @router.get("/titles")
    def titles(subject: str, object: str, say: Say) -> Response:
        with Workspace(path) as desk:
            found = desk.titles(subject, object)
        return json_response([t._asdict() | {"doubt": t.doubt and say(t.doubt)} for t in found])

    @router.post("/synonyms")
    def merge(group: Annotated[list[str], Body(embed=True)]) -> None:
        with Workspace(path) as desk:
            desk.merge(group)

    @router.delete("/synonyms")
    def split(name: str) -> None:
        with Workspace(path) as desk:
            desk.split(name)

    @router.get("/downloads/{name}")
    def get_file(name: str, neutral: bool = False) -> Response:
        if name not in _DOWNLOADS:
            raise HTTPException(404, "there is no such download")
        with Workspace(path) as desk:
            if name == "pairs.tsv":
                return temporary_file(name, lambda out: write_pairs(out, desk.pairs()))
            if name == "pairs.synonyms.csv":
                return temporary_file(name, lambda out: shutil.copyfile(desk.synonyms_path, out))
            corpus = desk.documents(neutral=neutral, find_entities=news.find_entities)
            return temporary_file(name, lambda out: write_corpus(corpus, out, desk.lexicon))

    return router


class _Corpus:
    """How many articles the trusted pairs label."""

    def __init__(
        self, articles: Mapping[tuple[str, str, Sign], set[int]], pairs: Iterable[Pair]
    ) -> None:
        self._articles, self.pairs = articles, list(pairs)
        self._labels = Counter(n for pair in self.pairs for n in self._of(pair, pair.sign))
        self.size = len(self._labels)

    def effects(self, pair: Pair) -> dict[str, int]:
        """By how many articles each decision would change the size."""
        now = self._of(pair, pair.sign)

        def own(sign: Sign | None) -> int:
            return sum(self._labels[number] == (number in now) for number in self._of(pair, sign))

        signs = {"auto": pair.automatic, "reject": None} | {sign: sign for sign in SIGNS}
        return {decision: own(sign) - own(pair.sign) for decision, sign in signs.items()}

    def _of(self, pair: Pair, sign: Sign | None) -> set[int]:
        return self._articles.get((pair.subject, pair.object, sign), set()) if sign else set()


def _row(pair: Pair) -> dict[str, Any]:
    return asdict(pair) | {"sign": pair.sign, "majority": pair.majority}
