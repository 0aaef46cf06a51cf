"""Every refusal is JSON with one sentence in `detail`."""

import json
import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.requests import ClientDisconnect

from leniarium.errors import InputError
from leniarium.lenia.catalogue import URL, CatalogueUnavailable
from leniarium.store.lifecycle import ConflictError, NotFoundError

# CatalogueUnavailable's own message may name a path on the server.
NO_CATALOGUE = (
    f"Chan's catalogue is not available. Download {URL}, set LENIARIUM_CATALOGUE to the file's path, "
    "and start Leniarium again."
)
SHOWN_FAULTS = 5

log = logging.getLogger(__name__)


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # ASCII escapes, since the message may quote a lone surrogate, which UTF-8 cannot hold.
    return Response(json.dumps({"detail": detail[:2000]}), status, headers, "application/json")


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        if isinstance(error, CatalogueUnavailable):
            return refusal(409, NO_CATALOGUE)
        status = 404 if isinstance(error, NotFoundError) else 409 if isinstance(error, ConflictError) else 422
        return refusal(status, str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_request(_: Request, error: RequestValidationError) -> Response:
        return refusal(422, "; ".join(map(_describe, error.errors()[:SHOWN_FAULTS])))

    @app.exception_handler(IntegrityError)
    async def overtaken(*_: Any) -> Response:
        return refusal(409, "something that the request names was deleted meanwhile")

    @app.exception_handler(ClientDisconnect)
    async def cut_short(*_: Any) -> Response:
        return refusal(400, "the upload was cut short")

    @app.exception_handler(OSError)
    async def no_disk(_: Request, error: OSError) -> Response:
        log.warning("A file could not be used: %s", error)
        return refusal(503, f"the server could not use its disk: {error.strerror}")

    @app.exception_handler(OperationalError)
    @app.exception_handler(InterfaceError)
    @app.exception_handler(PoolTimeoutError)
    async def no_database(_: Request, error: Exception) -> Response:
        log.warning("The database failed: %s", error.__cause__ or error)
        detail = "the database cannot be reached, or its disk is full; try again shortly"
        return refusal(503, detail, {"Retry-After": "2"})


def _describe(fault: Mapping[str, Any]) -> str:
    place, *path = fault["loc"]
    given = fault.get("input")
    if fault["type"] == "json_invalid":
        return f"the body is not valid JSON: {fault['ctx']['error']}"
    if place == "body" and not path:
        if fault["type"] == "value_error":
            return str(fault["msg"]).removeprefix("Value error, ")
        return "the body must be a JSON object, sent with Content-Type: application/json"
    field = ".".join(map(str, path))
    got = f", got {given!r:.60}" if isinstance(given, str | int | float) else ""
    if fault["type"] == "extra_forbidden":
        return f"{field}: there is no such field"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}{got}"
