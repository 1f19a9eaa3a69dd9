"""The operator desk: `ottenok annotate`'s pair list, over HTTP."""

import shutil
from collections import Counter
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException, Response

from ottenok.annotate.export import write_corpus
from ottenok.annotate.pairlist import Thresholds
from ottenok.annotate.workspace import Workspace
from ottenok.formats import names
from ottenok.formats.pairs import Pair, write_pairs
from ottenok.web.bodies import MAX_BODY, OWN_LIMIT, json_response
from ottenok.web.desk_news import Newsroom
from ottenok.web.downloads import temporary_file
from ottenok.web.uploads import FileName, Upload, read_file

MAX_LISTED = 500
_DOWNLOADS = ("corpus.jsonl", "corpus.txt", "pairs.tsv", "pairs.synonyms.csv")
Shown = Literal["all", "trusted", "untrusted", "decided"]


def desk_routes(newsroom: Newsroom) -> APIRouter:
    router = APIRouter(prefix="/workbench/desk", include_in_schema=False, max_body_size=MAX_BODY)
    path = newsroom.pair_list

    @router.get("")
    def state() -> Response:
        found: dict[str, Any] = newsroom.state() | {"ready": False}
        if not found["reading"] and path.exists():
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
    def add_news(data: Upload, name: FileName, text_column: str | None = None) -> Response:
        records, problems = read_file(name, data, text_column)
        newsroom.add(records)
        return json_response({"broken": len(problems), "problems": problems[:3]})

    @router.get("/pairs")
    def pairs(shown: Shown = "all", query: str = "") -> Response:
        sizes: Counter[str] = Counter()
        listed: list[dict[str, Any]] = []
        with Workspace(path) as desk:
            for pair in desk.pairs():
                if query and names.fold(query) not in names.fold(f"{pair.subject} {pair.object}"):
                    continue
                kinds = ["all", "trusted" if pair.sign else "untrusted"]
                kinds += ["decided"] * bool(pair.decision)
                sizes.update(kinds)
                if shown in kinds and len(listed) < MAX_LISTED:
                    listed.append(_row(pair))
        return json_response({"pairs": listed, "sizes": sizes})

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
    def titles(subject: str, object: str) -> Response:
        with Workspace(path) as desk:
            return json_response([title._asdict() for title in desk.titles(subject, object)])

    @router.post("/synonyms")
    def merge(group: Annotated[list[str], Body(embed=True)]) -> None:
        with Workspace(path) as desk:
            desk.merge(group)

    @router.delete("/synonyms")
    def split(name: str) -> None:
        with Workspace(path) as desk:
            desk.set_synonyms([line for line in desk.synonyms() if line[0] != name])

    @router.get("/downloads/{name}")
    def get_file(name: str, neutral: bool = False) -> Response:
        if name not in _DOWNLOADS:
            raise HTTPException(404, "there is no such download")
        with Workspace(path) as desk:
            if name == "pairs.tsv":
                return temporary_file(name, lambda out: write_pairs(out, desk.pairs()))
            if name == "pairs.synonyms.csv":
                return temporary_file(name, lambda out: shutil.copyfile(desk.synonyms_path, out))
            corpus = desk.documents(neutral=neutral, find_entities=newsroom.find_entities)
            return temporary_file(name, lambda out: write_corpus(corpus, out, desk.lexicon))

    return router


def _row(pair: Pair) -> dict[str, Any]:
    return asdict(pair) | {"sign": pair.sign, "majority": pair.majority}
