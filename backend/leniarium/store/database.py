"""Connections and transactions, alike on SQLite and PostgreSQL."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.orm import Session, sessionmaker

from leniarium.config import Config
from leniarium.errors import InputError
from leniarium.store.migration import migrate

T = TypeVar("T")

BUSY_SECONDS = 60
_to_json = partial(json.dumps, allow_nan=False, separators=(",", ":"))


class Database:
    def __init__(self, config: Config) -> None:
        self.config = config
        url = _url(config)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        """None on PostgreSQL."""
        self.engine = _sqlite(url) if self.file else _postgresql(url, config.lease_seconds)
        self._readers = sessionmaker(self.engine, expire_on_commit=False)
        self._writers = sessionmaker(self.engine.execution_options(writes=True), expire_on_commit=False)
        self._hasty_writers = sessionmaker(
            self.engine.execution_options(writes=True, durable=False), expire_on_commit=False
        )

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session that waits for nobody, and commits nothing."""
        with self._readers() as session:
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """Like `read`, but all its queries see one moment, as SQLite's always do."""
        with self.read() as session:
            if not self.file:
                session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            yield session

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Session]:
        """One transaction, committed on the way out. Keep it short: SQLite has one writer at a time.

        One that is not durable does not wait for the disk. It is safe once a later, durable one is.
        """
        with (self._writers if durable else self._hasty_writers).begin() as session:
            yield session

    def close(self) -> None:
        self.engine.dispose()


def open_database(config: Config, patience: float = 0.0) -> Database:
    """The database, migrated to this release. A server that is restarting gets `patience` seconds."""
    config.data_dir.mkdir(parents=True, exist_ok=True)
    database, deadline = Database(config), time.monotonic() + patience
    while True:
        try:
            migrate(database.engine, database.file)
            return database
        except DBAPIError as error:
            if database.file or time.monotonic() >= deadline:
                where = database.file or database.engine.url.set(query={}).render_as_string()
                raise InputError(f"cannot open the database {where}: {error.orig}") from None
            time.sleep(0.5)
        except OSError as error:
            raise InputError(f"cannot open the database {database.file}: {error.strerror}") from None


def in_groups(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """For `IN (…)`, since a statement holds only so many values."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _url(config: Config) -> URL:
    if not config.database_url:
        return URL.create("sqlite", database=str(config.data_dir / "leniarium.db"))
    expected = "LENIARIUM_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE"
    try:
        url = make_url(config.database_url)
    except (ArgumentError, ValueError):
        raise InputError(expected) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise InputError(expected)


def _sqlite(url: URL) -> Engine:
    engine = create_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        json_serializer=_to_json,
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = OFF")  # or each old checkpoint is overwritten with zeros
        connection.execute(f"PRAGMA journal_size_limit = {64 << 20}")
        connection.execute("PRAGMA wal_autocheckpoint = 4000")  # pages; each time waits for the disk twice
        connection.execute("PRAGMA cache_size = -16000")  # KiB

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if options.get("writes"):
            _begin_writing(connection, durable=options.get("durable", True))
        else:
            connection.exec_driver_sql("BEGIN")

    return engine


def _begin_writing(connection: Connection, durable: bool) -> None:
    """Take SQLite's lock at once, since a reader that turns writer fails if another has written since."""
    raw = connection.connection.driver_connection
    assert raw is not None
    connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    # SQLite's own wait backs off to 100 ms between tries, and would miss the gaps between a worker's writes.
    raw.execute("PRAGMA busy_timeout = 2")
    deadline = time.monotonic() + BUSY_SECONDS
    try:
        while True:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except OperationalError as error:
                if sqlite_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
    finally:
        raw.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")


def sqlite_code(error: DBAPIError) -> int:
    """SQLite's primary result code, or 0 for another database."""
    return int(getattr(error.orig, "sqlite_errorcode", 0)) & 0xFF


def _postgresql(url: URL, lease_seconds: float) -> Engine:
    engine = create_engine(
        url,
        connect_args={"connect_timeout": 10},
        json_serializer=_to_json,
        pool_pre_ping=True,
        max_overflow=20,
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if options.get("writes"):
            # A process frozen in the middle of a write would otherwise hold its row locks for ever.
            statement = f"SET LOCAL idle_in_transaction_session_timeout = {int(1000 * max(lease_seconds, 5))}"
            if not options.get("durable", True):
                statement += "; SET LOCAL synchronous_commit = off"
            connection.exec_driver_sql(statement)

    return engine
