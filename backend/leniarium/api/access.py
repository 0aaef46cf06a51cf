"""Who may ask: the Host header, cross-site writes, and the token."""

import hashlib
import hmac
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leniarium.api.errors import refusal
from leniarium.config import Config
from leniarium.errors import InputError

OPEN_PATHS = {"/api/health", "/api/session"}
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECURITY_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Gate:
    """The token, and the cookie that stands for it, since pictures and event streams send no headers."""

    def __init__(self, config: Config) -> None:
        self.local = is_loopback(config.host)
        if not (self.local or config.token):
            raise InputError(f"serving on {config.host} needs a token; set LENIARIUM_TOKEN")
        self.token = config.token
        secret = (config.token or "").encode()
        # Browsers share cookies between the ports of a host, so each token has a cookie of its own.
        self.cookie_name = f"leniarium-{hmac.new(secret, b'name', hashlib.sha256).hexdigest()[:4]}"
        self.cookie = hmac.new(secret, b"cookie", hashlib.sha256).hexdigest()

    def accepts(self, token: bytes) -> bool:
        return not self.token or hmac.compare_digest(token.strip(), self.token.encode())

    def admits(self, request: HTTPConnection) -> bool:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if not self.token or scheme.lower() == "bearer":
            return self.accepts(token.encode("latin-1"))  # back to the bytes that were sent
        return hmac.compare_digest(request.cookies.get(self.cookie_name, "").encode(), self.cookie.encode())


class AccessMiddleware:
    def __init__(self, app: ASGIApp, gate: Gate) -> None:
        self.app, self.gate = app, gate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        await (self._objection(HTTPConnection(scope)) or self.app)(scope, receive, send_secured)

    def _objection(self, request: HTTPConnection) -> Response | None:
        host, path = request.headers.get("host", ""), request.scope["path"]
        # Another site can point its own name at loopback. On other addresses, the token keeps it out.
        if self.gate.local and not is_loopback(
            host.rstrip("0123456789").removesuffix(":") if ":" in host else host
        ):
            return refusal(
                400, f"the Host header must name localhost or a loopback address, got {host!r:.80}"
            )
        if request.scope["method"] not in ("GET", "HEAD", "OPTIONS") and _is_cross_site(request, host):
            return refusal(403, "a page of another site may not make changes here")
        if path.startswith("/api/") and path not in OPEN_PATHS and not self.gate.admits(request):
            detail = "this server needs its token: sign in, or send Authorization: Bearer TOKEN"
            return refusal(401, detail, {"WWW-Authenticate": "Bearer"})
        return None


def _is_cross_site(request: HTTPConnection, host: str) -> bool:
    """A request with neither header did not come from a browser."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != host.lower()
