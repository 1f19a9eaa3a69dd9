"""One open workspace: every change goes to its file first, and then to the page's feed."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from itertools import chain, count, zip_longest
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.graph import DateReader
from ottenok.record import Record
from ottenok.storage.values import json_line
from ottenok.text.names import Synonyms
from ottenok.web.names import Names, Renaming
from ottenok.web.rows import ROW_FORMAT, document_row
from ottenok.web.wordforms import forms_of, plain_words
from ottenok.web.workbench.corrections import Correction, NameChange, NewEntity, renamings_of
from ottenok.web.workbench.database import Stored, Ticket, WorkspaceDatabase
from ottenok.web.workbench.feed import Feed
from ottenok.web.workbench.lists import Groups, parse_list
from ottenok.web.workbench.uploads import Batch

_WAIT_SECONDS = 1


class Bench:
    """Thread-safe. The feed lives in this process, so a workspace has one server at a time."""

    def __init__(self, folder: Path, synonyms: Groups = ()) -> None:
        """`synonyms` are the command's; the page adds its own."""
        try:
            with ExitStack() as stack:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder / "workspace.lock", 0, thread_local=False))
                self._db = WorkspaceDatabase(folder / "workspace.sqlite")
                stack.callback(self._db.close)
                self._closing = stack.pop_all()
        except (OSError, OttenokError) as error:
            cause = f"another server is using {folder}" if isinstance(error, Timeout) else error
            raise OttenokError(
                f"cannot open the workspace: {cause}; name another with --workspace, "
                "or use --api-only"
            ) from error
        self._given_synonyms = synonyms
        self._turn = threading.Condition()
        self._feed: Feed | None = None

    def close(self) -> None:
        with self._turn:
            self._closing.close()

    @contextmanager
    def reading(self) -> Iterator[WorkspaceDatabase]:
        with self._turn:
            yield self._db

    @contextmanager
    def _changing(self) -> Iterator[list[int]]:
        """The block lists the documents that it changes or removes."""
        with self._turn:
            feed, keys = self._open_feed(), list[int]()
            with self._db.transaction():
                yield keys
                # Should the rest fail, the feed would be ahead of the file, and is read anew.
                self._feed = None
                for key in keys:
                    feed.put(key, self._write_row(key))
                feed.names.set_renamings(self.renamings())
                self._publish(feed)
            self._feed = feed
            self._turn.notify_all()

    def _publish(self, feed: Feed) -> None:
        feed.publish()
        self._db.keep_names(feed.names.take_unsaved())

    def _open_feed(self) -> Feed:
        """On first use, since a large workspace takes a while and the API need not wait."""
        if self._feed is None:
            with self._db.transaction():
                if self._is_outdated("rows", ROW_FORMAT):
                    for key in self._db.keys():  # noqa: SIM118 - no mapping
                        self._write_row(key)
                if self._is_outdated("names", ROW_FORMAT, version("ottenok"), self._given_synonyms):
                    self._db.forget_names()
                feed = Feed(Names(self.synonyms()))
                for key, line in self._db.page_rows():
                    feed.put(key, line)
                feed.names.set_renamings(self.renamings())
                feed.names.restore(self._db.page_names())
                self._publish(feed)
            self._feed = feed
        return self._feed

    def _is_outdated(self, part: str, *basis: object) -> bool:
        """Whether the part was made on another basis. It notes the new one."""
        made_on, stamp = self._db.get(f"basis of {part}"), json_line(basis).decode()
        self._db.put(f"basis of {part}", stamp)
        return made_on != stamp

    def _write_row(self, key: int) -> bytes:
        if not (stored := self._db.stored(key)):
            return b""
        document = stored.document
        row = document_row(document, key, DateReader()(document))
        line = json_line(row | {"corrected": bool(stored.corrections)})
        self._db.keep_row(key, line, document)
        return line

    def changes(self, position: str, wait: bool, status: Callable[[], dict[str, Any]]) -> bytes:
        """With `wait`, it answers as soon as there is something new, or after a second."""
        with self._turn:
            feed = self._open_feed()
            self._turn.wait_for(lambda: feed.position != position, _WAIT_SECONDS * wait)
            return feed.changes(position, lastStep=self._db.last_step(), **status())

    def add(self, batch: Batch) -> int:
        with self._changing():
            uploads, digest = self._db.uploads(), batch.digest
            if same := [upload["name"] for upload in uploads if upload["digest"] == digest]:
                raise OttenokError(f'the workspace has these texts already, as "{same[0]}"')
            taken = {upload["name"] for upload in uploads}
            names = (f"{batch.name} ({n})" if n > 1 else batch.name for n in count(1))
            return self._db.add(batch._replace(name=next(n for n in names if n not in taken)))

    def remove(self, upload: int) -> None:
        with self._changing() as keys:
            keys += self._db.keys(upload)
            self._db.remove(upload)

    def waiting(self, limit: int) -> list[tuple[Ticket, Record]]:
        with self._turn:
            self._open_feed()
            return self._db.waiting(limit)

    def finish(self, results: Sequence[tuple[Ticket, Document]]) -> None:
        if results:
            with self._changing() as keys:
                keys += [t.document for t, result in results if self._db.finish(t, result)]

    def stored(self, keys: Iterable[int]) -> Iterator[Stored]:
        """Those that have a result, one at a time, so that a long reading holds nobody up."""
        for key in keys:
            with self._turn:
                found = self._db.stored(key)
            if found:
                yield found

    def correct(self, key: int | None, correction: Correction) -> None:
        """Without a `key`, the correction is of the whole workspace."""
        with self._changing() as keys:
            if isinstance(correction, NewEntity) and self.renamings().get(
                correction.name
            ) == Renaming(None):
                raise OttenokError(f'"{correction.name}" is removed from the whole workspace')
            if key is not None:
                if not (stored := self._db.stored(key)):
                    raise OttenokError("the text is no longer in the workspace")
                document = stored.document
                correction.apply(document)
                correction.anchors = correction.anchored(document)
                keys.append(key)
            elif isinstance(correction, NewEntity):
                keys += self._naming(correction)
            elif not isinstance(correction, NameChange):
                raise OttenokError("only names are corrected in the whole workspace")
            self._db.log([(key, correction) for key in keys] or [(None, correction)])

    def _naming(self, entity: NewEntity) -> list[int]:
        holders = [set(self._db.holding(forms_of(word))) for word in plain_words(entity.name)]
        keys = []
        for stored in self.stored(sorted(set.intersection(*holders or [set()]))):
            with suppress(OttenokError):
                entity.apply(stored.document)
                keys.append(stored.key)
        if not keys:
            raise OttenokError(f'no text has the name "{entity.name}"')
        return keys

    def undo(self, step: int) -> None:
        """Only the last step: a second click or a second window must not take back another."""
        with self._changing() as keys:
            if (last := self._db.last_step()) and last["step"] == step:
                keys += self._db.undo(step)

    def renamings(self) -> dict[str, Renaming]:
        with self._turn:
            return renamings_of(self._db.corrections(None))

    def synonyms(self) -> Synonyms | None:
        with self._turn:
            groups = [*self._given_synonyms, *parse_list(self._db.get("synonyms"))]
        return Synonyms(groups) if groups else None

    def set_synonyms(self, text: str) -> None:
        with self._changing():
            old, new = parse_list(self._db.get("synonyms")), parse_list(text)
            self._db.put("synonyms", text)
            # Of two groups with one name the earlier wins, so a line that only moved counts too.
            edited = (a + b for a, b in zip_longest(old, new, fillvalue=list[str]()) if a != b)
            self._open_feed().names.set_synonyms(self.synonyms(), chain(*edited))

    def set_watchlist(self, text: str) -> None:
        """Every text is analyzed again."""
        with self._changing():
            self._db.put("watchlist", text)
            self._db.queue_all()
