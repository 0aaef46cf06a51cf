"""kombu's SQLAlchemy transport, made fit to be the broker of an installation with no Redis."""

# mypy: allow-untyped-calls

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from queue import Empty
from typing import Any
from urllib.parse import quote

from filelock import FileLock
from kombu.connection import Connection
from kombu.transport import sqlalchemy as base


class Channel(base.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        if not self._size(queue):  # looks without taking the write lock
            self.session.commit()
            raise Empty
        message = super()._get(queue)
        # kombu hides a delivered message, and never deletes it.
        self.session.query(self.message_cls).filter_by(visible=False).delete(synchronize_session=False)
        self.session.commit()
        return message


class Transport(base.Transport):
    Channel = Channel
    polling_interval = 0.1  # as a transport option, it would be passed on to create_engine


def prepare(file: Path, queue: str) -> tuple[str, dict[str, Any]]:
    """Make the queue, which kombu cannot do from two processes at once. Gives the URL and its options."""
    url, options = f"sqlite:///{quote(file.as_posix())}", {"creator": partial(_connect, file)}
    with FileLock(f"{file}.lock"):
        with closing(_connect(file)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        with Connection(url, transport=Transport, transport_options=options) as broker:
            channel = broker.default_channel
            channel.queue_declare(queue)
            channel.session.close()
    return url, options


def _connect(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=2, check_same_thread=False)
    connection.execute("PRAGMA synchronous = NORMAL")
    return connection
