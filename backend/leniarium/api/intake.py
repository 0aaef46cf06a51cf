"""What a request may bring: a bounded body, and blank query parameters that count as left out."""

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leniarium.limits import MAX_REQUEST_BYTES, MAX_RUN_FILE_BYTES, MAX_UPLOAD_BYTES

UPLOAD_LIMITS = {"/api/library": MAX_UPLOAD_BYTES, "/api/runs/import": MAX_RUN_FILE_BYTES}

RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
"""The OpenAPI description of an upload."""


class IntakeMiddleware:
    """Starlette's own body limit answers in plain text, and does not say what the limit is."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        pairs = scope["query_string"].split(b"&")
        scope["query_string"] = b"&".join(pair for pair in pairs if pair.partition(b"=")[2])
        limit, received = UPLOAD_LIMITS.get(scope["path"], MAX_REQUEST_BYTES), 0

        def check(size: int) -> None:
            if size > limit:
                raise HTTPException(413, f"the body is larger than the limit of {limit >> 20:,} MiB")

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        await self.app(scope, receive_within_limit, send)
