"""Dropping clients that stall. Uvicorn itself waits without end for a request that has begun."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from ottenok.web.bodies import PATIENCE_SECONDS

# A route that reads its own body answers 408 first.
STALL_SECONDS: float = PATIENCE_SECONDS + 2


class ImpatientProtocol(H11Protocol):
    """The headers must come whole within the limit, and a body must never pause for longer."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.their_state is not h11.IDLE:
            self._wait()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._timer:
            self._timer.cancel()

    def _wait(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(STALL_SECONDS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if self.flow.read_paused:  # It is we who are not reading.
            self._wait()
        elif self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self.transport.close()
