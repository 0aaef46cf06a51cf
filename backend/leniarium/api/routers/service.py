"""The server itself: its health, signing in, and its workers."""

from datetime import UTC, datetime

from fastapi import APIRouter, HTTPException, Request, Response

from leniarium import __version__
from leniarium.api.access import Gate
from leniarium.api.schemas.service import Health, SignIn, Visit, Worker
from leniarium.api.services import Served
from leniarium.store.overview import current_time
from leniarium.store.workers import live_workers

router = APIRouter(tags=["service"])

COOKIE_SECONDS = 365 * 86400


@router.get("/health")
def get_health(services: Served) -> Health:
    """200 once the server is ready, and while it can reach its database. It needs no token."""
    with services.database.read() as session:
        current_time(session)
    return Health(version=__version__)


@router.get("/session")
async def get_session(request: Request, services: Served) -> Visit:
    """Whether a token is needed, and whether this request has it."""
    gate: Gate = request.app.state.gate
    return Visit(token_required=bool(gate.token), signed_in=gate.admits(request), stamp=services.stamp)


@router.post("/session")
async def sign_in(body: SignIn, request: Request, response: Response, services: Served) -> Visit:
    """Exchange the token for a cookie."""
    gate: Gate = request.app.state.gate
    if not gate.accepts(body.token.encode()):
        raise HTTPException(401, "that is not this server's token", {"WWW-Authenticate": "Bearer"})
    secure = request.url.scheme == "https"
    response.set_cookie(
        gate.cookie_name,
        gate.cookie,
        COOKIE_SECONDS,
        path="/api",
        secure=secure,
        httponly=True,
        samesite="strict",
    )
    return Visit(token_required=bool(gate.token), signed_in=True, stamp=services.stamp)


@router.delete("/session")
async def sign_out(request: Request, response: Response, services: Served) -> Visit:
    gate: Gate = request.app.state.gate
    response.delete_cookie(gate.cookie_name, path="/api")
    return Visit(token_required=bool(gate.token), signed_in=not gate.token, stamp=services.stamp)


@router.get("/workers")
def list_workers(services: Served) -> list[Worker]:
    """Those whose heartbeat is fresh."""
    with services.database.read() as session:
        return [
            Worker(
                name=f"{one.host}:{one.pid}",
                device=one.device,
                cores=one.cores,
                state=one.state,
                started_at=datetime.fromtimestamp(one.started_at, UTC),
            )
            for one in live_workers(session)
        ]
