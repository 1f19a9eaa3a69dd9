"""Request and response bodies."""

import asyncio
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from ottenok.errors import OttenokError
from ottenok.formats.sources import MB
from ottenok.storage.values import json_line, parse_json, plain

MAX_BODY = 5 * MB
# For a route that calls `read_body`, whose refusal states the limit as FastAPI's does not.
OWN_LIMIT = sys.maxsize
PATIENCE_SECONDS = 30
_DRAIN_SECONDS = 2


async def read_body(request: Request, limit: int) -> bytes:
    chunks, body = request.stream(), bytearray()
    too_large = HTTPException(413, f"the body is larger than the limit of {limit // MB} MB")
    if int(request.headers.get("content-length", 0)) > limit:
        if "expect" not in request.headers:
            await _drain(chunks)
        raise too_large
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), PATIENCE_SECONDS):
            body += chunk
            if len(body) > limit:
                await _drain(chunks)
                raise too_large
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "the body did not arrive") from error
    return bytes(body)


async def _drain(chunks: AsyncIterator[bytes]) -> None:
    """A client that is still sending would see a broken connection in place of the answer."""
    with suppress(TimeoutError, ClientDisconnect):
        async with asyncio.timeout(_DRAIN_SECONDS):
            async for _ in chunks:
                pass


def decode_json(body: bytes) -> Any:
    try:
        return plain(parse_json(body.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise OttenokError("the body is not in UTF-8") from error


def json_response(
    value: Any, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(json_line(value), status, headers, media_type="application/json")
