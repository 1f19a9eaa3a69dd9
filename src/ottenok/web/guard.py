"""Who may talk to the server."""

import hmac
import ipaddress
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# These hold nothing of the user's. The page must load before it can ask for the token.
_OPEN_PATHS = ("/", "/docs", "/openapi.json", "/api/health")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


@dataclass(frozen=True, slots=True)
class Guard:
    """Any site open in the user's browser can send requests to loopback, so each is checked."""

    app: ASGIApp
    token: str | None
    hosts: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._check(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)

    def _check(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return _refuse(400, "unknown Host; if the name is this server's, add --allow-host NAME")
        follows_link = (scope["method"], scope["path"]) == ("GET", "/")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}") or (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link
        ):
            return _refuse(403, "requests from other sites are refused")
        if self.token and scope["path"] not in _OPEN_PATHS:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = hmac.compare_digest(given.strip().encode(), self.token.encode())
            if scheme.lower() != "bearer" or not matches:
                return _refuse(401, "send the header `Authorization: Bearer TOKEN`")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        # A name can be pointed at this machine by its owner; a bare address cannot.
        return is_loopback(name) or name in self.hosts or bool(self.token and _address(name))


def _refuse(status: int, detail: str) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": detail}, status, headers)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
