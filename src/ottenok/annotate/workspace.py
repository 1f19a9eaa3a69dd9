"""A pair list with its synonyms file and its store: everything the operator can do."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, Self

from ottenok.annotate.companions import OWNER, SUFFIXES, companions_of
from ottenok.annotate.confirmation import Analyze, Doubts, find_doubts
from ottenok.annotate.edits import Edits, with_decision
from ottenok.annotate.groups import Groups
from ottenok.annotate.headlines import MAX_TITLE_LENGTH, Headline, TitleReader
from ottenok.annotate.labelling import Ends, Labeller
from ottenok.annotate.pairlist import DEFAULT_THRESHOLDS, Thresholds
from ottenok.annotate.recogniser import Recogniser
from ottenok.annotate.scanning import ReadTitles, address, scan
from ottenok.annotate.store import Article, Counts, Store
from ottenok.annotate.suggestions import Thesaurus, suggest
from ottenok.annotate.titles import FindEntities, find_pairs
from ottenok.document import Document, Sign, Span
from ottenok.errors import OttenokError
from ottenok.formats import list_texts, refuse_overwrite
from ottenok.formats.groups import write_lines
from ottenok.formats.pairs import Pair, write_pairs
from ottenok.formats.sheets import TABLE_FORMATS
from ottenok.formats.sources import OnError, raise_error
from ottenok.model.folder import Folder
from ottenok.parallel import ordered_map
from ottenok.storage.atomic import is_stream, prepare
from ottenok.storage.paths import StrPath
from ottenok.text.decoding import check_encoding
from ottenok.text.frames import Lexicon
from ottenok.text.names.lists import read_groups
from ottenok.text.words import split_words


class Title(NamedTuple):
    """A story behind a pair. The spans are in `text`."""

    text: str
    id: str | int | None
    sign: Sign
    copies: int
    subject: Span
    object: Span
    frames: tuple[Span, ...]
    doubt: str | None
    """Why labelling passes this title over, if it does."""


class Contribution(NamedTuple):
    """An article joins the corpus if the pair of these names is trusted with this sign."""

    article: int
    subject: str
    object: str
    sign: Sign


class Workspace:
    """Open one for each thread. Every call reads the files anew, so hand edits count at once."""

    def __init__(self, path: StrPath, *, create: bool = False) -> None:
        self.path = Path(path)
        if (
            is_stream(path)
            or self.path.name in ("", "-")
            or self.path.suffix.lower() not in SUFFIXES
        ):
            raise OttenokError(f"{path}: a pair list is a .{', .'.join(TABLE_FORMATS)} file")
        self.synonyms_path, self.store_path = companions_of(self.path, create=create)
        self.files = [self.path, self.synonyms_path, self.store_path]
        if create:
            prepare(path)
        elif not self.store_path.exists():
            raise OttenokError(
                f"{self.store_path} is missing; run `ottenok annotate pairs NEWS -o {path}` first"
            )
        self._store = Store(self.store_path)
        self._edits = Edits(self.path, self._store)
        if create:
            self._store.put(OWNER, self.path.suffix)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()

    def collect(
        self,
        news: Sequence[StrPath],
        *,
        lexicon: Lexicon | None = None,
        model: str = "base",
        find_entities: FindEntities | None = None,
        analyze: Analyze | None = None,
        read_titles: ReadTitles | None = None,
        first_line: bool = False,
        text_column: str | Sequence[str] | None = None,
        encoding: str | None = None,
        synonyms: StrPath | None = None,
        thesaurus: Thesaurus | None = None,
        workers: int | None = None,
        on_error: OnError = raise_error,
        watch: Callable[[Iterable[Headline]], Iterable[Headline]] = iter,
    ) -> None:
        """Find the pairs in the news' titles, and write the list. Nothing is analysed twice.

        `find_entities` and `analyze` stand in for the model, and `read_titles` for its threads.
        """
        if encoding is not None:  # Now, as a scan with other settings drops the earlier one.
            check_encoding(encoding)
        for own in self.files:
            refuse_overwrite(own, [path for path in news if not Path(path).is_dir()])
        ours = {own.resolve() for own in self.files}
        files = [file for file in list_texts(news) if file.resolve() not in ours]
        given = read_groups(synonyms) if synonyms else []
        # A faulty edit should stop the run now, not at its end.
        self._edits.by_group(self._groups())
        lexicon, folder = lexicon or Lexicon.load(), Folder.open(model)
        own_model = Recogniser(model)
        reader = TitleReader(
            lexicon, find_entities or own_model, analyze or own_model.analyze, first_line
        )
        read = read_titles or partial(ordered_map, reader, workers=workers)
        settings = [version("ottenok"), lexicon.to_json(), folder.identity, first_line]
        earlier = self._store.sources()
        reading = {"text_column": text_column, "encoding": encoding}
        scan(self._store, files, lambda news: watch(read(news)), settings, reading, on_error)
        self._require_titles(earlier)
        with self._store.transaction():
            self._store.put("lexicon", lexicon.to_json())
            self._store.put("model", folder.address)
            names, known = self._store.names(), self.synonyms()
            offered = self._store.offered() if self.synonyms_path.exists() else set()
            suggestions = suggest(names, thesaurus)
            listed = set(map(tuple, known))
            groups = Groups([*(line for line in given if tuple(line) not in listed), *known], names)
            self.set_synonyms(groups.extended(suggestions, offered))
            self._store.offer(name for group in suggestions for name in group)

    def _require_titles(self, earlier: Sequence[tuple[str, str]]) -> None:
        """The wrong file, named by mistake, must not empty the list of an earlier run."""
        counts = self._store.counts()
        if counts.titled or not (counts.articles or earlier):
            return
        self._store.use_sources(earlier)
        if not counts.articles:
            raise OttenokError(f"no article could be read, so {self.path} was not written")
        raise OttenokError(
            f"the news has no title of 1 to {MAX_TITLE_LENGTH} characters; "
            'add a "title" column or key, or --first-line'
        )

    def refuse_overwrite(self, output: Path) -> None:
        is_own = output.resolve() in map(Path.resolve, self.files)
        if is_own or self._store.has_source(address(output)):
            raise OttenokError(f"{output} is also an input of {self.path}; write to another place")

    def counts(self) -> Counts:
        self._groups()
        return self._store.counts()

    @property
    def thresholds(self) -> Thresholds:
        saved = self._store.get("thresholds")
        return Thresholds(*saved) if saved else DEFAULT_THRESHOLDS

    @property
    def lexicon(self) -> Lexicon:
        text = self._store.get("lexicon")
        return Lexicon.from_json(text) if text else Lexicon.load()

    def pairs(self, thresholds: Thresholds | None = None) -> Iterator[Pair]:
        """Every pair, the commonest first. Other thresholds can be tried without saving them."""
        groups = self._groups()
        return self._pairs(self._edits.by_group(groups), thresholds or self.thresholds)

    def trust(self, thresholds: Thresholds | None = None) -> None:
        """Write the list anew, with these thresholds from now on."""
        with self._store.transaction():
            self._store.put("thresholds", astuple(thresholds or self.thresholds))
            self._write(self._edits.own(), self._groups())

    def decide(self, subject: str, object: str, decision: str | None) -> Pair:
        """Accept or reject a pair, or give it a sign. `None` leaves it to the thresholds."""
        with self._store.transaction():
            groups = self._groups()
            ends, edits = (groups.title(subject), groups.title(object)), self._edits.own()
            listed = list(
                self._pairs(self._edits.joined(edits, groups), self.thresholds, only=ends)
            )
            if not listed:
                raise OttenokError(f"the list has no pair {subject} → {object}")
            decided = listed[0].decided(decision)
            self._write(with_decision(edits, decided, groups), groups)
        return decided

    def titles(self, subject: str, object: str, limit: int = 100) -> list[Title]:
        self._confirm_older()
        groups, lexicon = self._groups(), self.lexicon
        ends, titles = (groups.title(subject), groups.title(object)), []
        for article, sign, copies in self._store.stories(*ends, limit):
            words = split_words(article.title)
            readings = [
                (article.doubts.get(pair.claim), pair)
                for pair in find_pairs(words, lexicon.find(words), article.entities)
                if pair.sign == sign
                and ends == tuple(groups.title(m.entity.name) for m in pair[:2])
            ]
            for reason, pair in sorted(readings, key=lambda reading: bool(reading[0]))[:1]:
                ranges = [pair.subject[:2], pair.object[:2], *(frame[:2] for frame in pair.frames)]
                first, second, *frames = ((words[a].start, words[b - 1].end) for a, b in ranges)
                marks = first, second, tuple(frames)
                titles.append(Title(article.title, article.id, sign, copies, *marks, reason))
        return titles

    def synonyms(self) -> list[list[str]]:
        return read_groups(self.synonyms_path) if self.synonyms_path.exists() else []

    def set_synonyms(self, lines: Iterable[Sequence[str]]) -> None:
        """Replace the synonyms file, and count the pairs again."""
        with self._store.transaction():
            groups = Groups(lines, self._store.names())
            self._edits.by_group(groups)  # Decisions that would clash stop the change.
            if not self.synonyms_path.exists() or groups.lines != self.synonyms():
                write_lines(self.synonyms_path, groups.lines)
            self.trust()

    def merge(self, names: Sequence[str]) -> None:
        """Make the names one group, which the first one names."""
        if len(set(names)) < 2 or not all(name.strip() for name in names):
            raise OttenokError("merging takes two or more names")
        with self._store.transaction():
            before = self.synonyms()
            self.set_synonyms(self._groups().joined(names))
            after = self.synonyms()
            parts = [line for line in before if line not in after]
            if after != before and after[0] not in before:
                self._store.put("merges", [*self._store.get("merges", []), (after[0], parts)])

    def split(self, name: str) -> None:
        """Part the group that the name heads: into the groups that it was merged from, if any."""
        with self._store.transaction():
            merges, lines = self._store.get("merges", []), []
            for line in self.synonyms():
                if line[0] != name:
                    lines.append(line)
                elif made := [merge for merge in merges if set(merge[0]) <= set(line)]:
                    lines += made[-1][1]
                    merges.remove(made[-1])
            self._store.put("merges", merges)
            self.set_synonyms(lines)

    def sources(self) -> list[tuple[str, str]]:
        return self._store.sources()

    def forget(self, news: Path) -> None:
        """Take a file's articles out of the counts."""
        with self._store.transaction():
            self._store.drop_source(address(news))
            self.trust()

    def contributions(self) -> Iterator[Contribution]:
        self._confirm_older()
        for article in self._store.articles():
            for claim in filter(article.confirms, article.doubts):
                yield Contribution(article.number, *claim)

    def articles_by_pair(
        self, contributions: Iterable[Contribution]
    ) -> dict[tuple[str, str, Sign], set[int]]:
        groups, articles = self._groups(), defaultdict(set)
        for article, subject, object, sign in contributions:
            if (first := groups.title(subject)) != (second := groups.title(object)):
                articles[first, second, sign].add(article)
        return articles

    def documents(
        self,
        *,
        neutral: bool = False,
        keep_doubtful: bool = False,
        find_entities: FindEntities | None = None,
        workers: int | None = None,
    ) -> Iterator[Document]:
        """The labelled corpus, lazily and in the news' order."""
        if not keep_doubtful:
            self._confirm_older()
        trusted = {(pair.subject, pair.object): pair.sign for pair in self.pairs() if pair.sign}
        recognise = find_entities or Recogniser(self._store.get("model", "base"))
        labeller = Labeller(
            self.lexicon, recognise, self._groups(), trusted, neutral, keep_doubtful
        )
        kept = (
            (article, pairs, *self._store.body(article))
            for article in self._store.articles()
            if (pairs := labeller.attitudes(article))
        )

        def label(task: Any) -> tuple[Document, Article, dict[str, Any] | None]:
            article, pairs, record, seen = task
            known = len(seen)
            document = labeller.document(article, pairs, record, seen)
            return document, article, seen if len(seen) > known else None

        for document, article, mentions in ordered_map(label, kept, workers):
            if mentions:
                self._store.keep_mentions(article, mentions)
            yield document

    def _confirm_older(self) -> None:
        """Release 0.1.0 stored its titles unconfirmed."""
        if not self._store.lacks_doubts():
            return
        lexicon, model = self.lexicon, Recogniser(self._store.get("model", "base"))

        def confirm(article: Article) -> tuple[int, Doubts]:
            words = split_words(article.title)
            pairs = find_pairs(words, lexicon.find(words), article.entities)
            return article.number, find_doubts(
                article.title, words, pairs, article.entities, model.analyze
            )

        waiting = (article for article in self._store.articles() if not article.doubts)
        with self._store.transaction():
            for number, doubts in ordered_map(confirm, waiting, None):
                self._store.keep_doubts(number, doubts)

    def _groups(self) -> Groups:
        """The groups as the synonyms file has them now."""
        with self._store.transaction():
            names = self._store.names()
            groups = Groups(self.synonyms(), names)
            self._store.rename((name.text, groups.title(name.text)) for name in names)
        return groups

    def _write(self, edits: Sequence[Pair], groups: Groups) -> None:
        self._edits.remember(edits, groups)
        write_pairs(self.path, self._pairs(self._edits.joined(edits, groups), self.thresholds))

    def _pairs(
        self, edits: dict[Ends, Pair], thresholds: Thresholds, only: Ends | None = None
    ) -> Iterator[Pair]:
        unseen = dict(edits)
        for subject, object, positive, negative, title, is_confirmed in self._store.tally():
            if only in (None, (subject, object)):
                edit = unseen.pop((subject, object), None) or Pair(subject, object)
                example = " ".join(title.split())
                counted = positive, negative, None, edit.decision, example, edit.notes
                yield thresholds.judge(Pair(subject, object, *counted), is_confirmed)
        for ends, edit in unseen.items():
            if only in (None, ends):
                yield Pair(*ends, decision=edit.decision, notes=edit.notes)
