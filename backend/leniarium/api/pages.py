"""The built pages, and the API's own documentation. Neither loads anything from another host."""

import base64
import hashlib
import re
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI, HTTPException, Response
from fastapi.openapi.docs import get_swagger_ui_html
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from leniarium.api.access import POLICY

STATIC = Path(str(files("leniarium_frontend"))) / "static"


def serve_docs(app: FastAPI) -> None:
    page = get_swagger_ui_html(
        openapi_url=app.openapi_url or "",
        title="Leniarium API",
        swagger_js_url="/docs/swagger-ui-bundle.js",
        swagger_css_url="/docs/swagger-ui.css",
        swagger_favicon_url="/docs/favicon-32x32.png",
        swagger_ui_parameters={"validatorUrl": None},
    )
    (script,) = re.findall(rb"<script>(.*?)</script>", bytes(page.body), re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    headers = {"Content-Security-Policy": f"{POLICY}; script-src 'self' 'sha256-{digest}'"}

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return Response(page.body, headers=headers, media_type="text/html")

    app.mount("/docs", StaticFiles(packages=[("fastapi_swagger", "resources")]))


class Pages(StaticFiles):
    """Answers whatever no route does. Unlike `FastAPI.frontend`, it gives no page for a wrong API path."""

    def __init__(self, folder: Path = STATIC) -> None:
        super().__init__(directory=folder, check_dir=False)
        self._index = folder / "index.html"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        if scope["path"].split("/")[1:2] == ["api"] or scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404, "there is no such route; see /docs")
        if not self._index.is_file():
            raise HTTPException(404, "the pages have not been built; run `make setup`. The API is at /docs")
        await super().__call__(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        """A path with no suffix is one of the pages' own routes."""
        response = await super().get_response(path if Path(path).suffix else self._index.name, scope)
        if Path(path).suffix and Path(path).parts[0] == "assets":  # their names hold a hash of their content
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
