"""The application: its routers, its guards and its life."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer

from leniarium import __version__
from leniarium.api.access import AccessMiddleware, Gate
from leniarium.api.errors import handle_errors
from leniarium.api.intake import IntakeMiddleware
from leniarium.api.pages import Pages, serve_docs
from leniarium.api.routers import (
    archive,
    collections,
    dashboards,
    events,
    individuals,
    labels,
    library,
    pictures,
    player,
    relatives,
    run_files,
    runs,
    service,
    settings,
    studies,
)
from leniarium.api.schemas.base import Problem
from leniarium.api.services import Services
from leniarium.config import Config
from leniarium.lenia.simulation import warm_up
from leniarium.store.broker import Broker
from leniarium.store.database import open_database
from leniarium.store.reaper import reaping

# Pictures come first, since routes are tried in order and most requests are for them.
RESOURCES = (
    pictures, service, settings, run_files, runs, events, dashboards, archive,
    individuals, labels, player, relatives, library, collections, studies,
)  # fmt: skip


def create_app(config: Config) -> FastAPI:
    """It opens the database only when it starts. Set `app.state.stopping` to end its event streams."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with (
            closing(open_database(config)) as database,
            closing(Broker(config)) as broker,
            reaping(database, broker),
        ):
            app.state.services = services = Services(database, broker, lambda: app.state.stopping)
            # The first animation should not wait for the engine to load, and the first answer must not.
            threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
            poller = asyncio.create_task(services.feeds.poll())
            try:
                yield
            finally:
                poller.cancel()

    app = FastAPI(
        title="Leniarium",
        version=__version__,
        summary="Discover life in Lenia, the continuous cellular automaton.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "operation_spans": False},
    )
    app.state.gate, app.state.stopping = Gate(config), False
    # The middleware checks the token. This only tells the documentation to ask for it.
    bearer = [Depends(HTTPBearer(auto_error=False))] if config.token else []
    for resource in RESOURCES:
        refusals = {"model": Problem, "description": "Refused, with the cause."}
        app.include_router(resource.router, prefix="/api", dependencies=bearer, responses={"4XX": refusals})
    serve_docs(app)
    app.router.default = Pages()
    handle_errors(app)
    app.add_middleware(IntakeMiddleware)
    app.add_middleware(AccessMiddleware, gate=app.state.gate)
    return app
