"""What `leniarium serve` does: it takes the folder and the port, then runs the API and the workers."""

import asyncio
import errno
import ipaddress
import os
import secrets
import signal
import socket
from collections.abc import Callable
from types import FrameType
from urllib.parse import quote

import uvicorn
from filelock import FileLock, Timeout

from leniarium.api.access import is_loopback
from leniarium.config import Config
from leniarium.errors import InputError
from leniarium.lenia.devices import resolve_device
from leniarium.store.broker import Broker
from leniarium.store.database import open_database
from leniarium_worker.devices import count_cards_apart
from leniarium_worker.logs import log_to_stderr
from leniarium_worker.pool import LocalWorkers
from leniarium_worker.shutdown import exit_now


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, greeting: str, on_stop: Callable[[], None]) -> None:
        super().__init__(config)
        self._greeting, self._on_stop = greeting, on_stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            print(self._greeting, flush=True)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True
        self._on_stop()


def serve_until_stopped(config: Config, port: int, workers: int | None, device: str) -> None:
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    Broker(config)  # refuses a bad URL before anything starts
    if device != "auto":
        resolve_device(device, count_cards_apart)  # and a device that is not here
    with _lock_folder(config), _listen(config.host, port) as listener:
        address, port = listener.getsockname()[:2]
        generated = not config.token and not is_loopback(config.host)
        if generated:
            config = config.model_copy(update={"token": _kept_token(config)})
        local_workers = LocalWorkers(open_database(config), workers, device)
        try:
            from leniarium.api.app import create_app

            app = create_app(config)

            def stop() -> None:
                app.state.stopping = True
                local_workers.stop()

            options = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1)
            server = Server(options, _greeting(config, address, port, generated), stop)
            with asyncio.Runner() as runner:
                runner.run(server.serve([listener]))
                stop()
                local_workers.join()
                exit_now(0 if server.started else 1)
        finally:
            local_workers.stop()
            local_workers.join()


def _lock_folder(config: Config) -> FileLock:
    lock = FileLock(config.data_dir / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"another `leniarium serve` is already using the data folder {config.data_dir}; "
            "stop it, or give another --data-dir"
        ) from None
    except OSError as error:
        raise InputError(f"cannot use {config.data_dir} as the data folder: {error.strerror}") from None
    return lock


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"port {port} is already in use on {host}; choose another with --port") from None
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None
    # asyncio sets this only on sockets that it made. Without it, a small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _kept_token(config: Config) -> str:
    """Made once for a data folder, so that browsers stay signed in after a restart."""
    path = config.data_dir / "token"
    if not (path.exists() and path.read_text().strip()):
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(32))
    return path.read_text().strip()


def _greeting(config: Config, address: str, port: int, generated: bool) -> str:
    host = socket.gethostname() if ipaddress.ip_address(address).is_unspecified else config.host
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    lines = [f"Leniarium is at {url}", f"Its data folder is {config.data_dir}"]
    if generated and config.token:
        lines += [f"Token: {config.token}", f"Sign in at {url}/#token={quote(config.token)}"]
    elif config.token:
        lines.append("Sign in with the token in LENIARIUM_TOKEN.")
    return "\n".join([*lines, "Press Ctrl-C to stop."])
