"""Bringing a database up to this release, when any process starts."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, Engine, func, inspect, select, text

from leniarium.errors import InputError

SCRIPTS = Path(str(files("leniarium_migrations")))
_POSTGRESQL_LOCK = 0x4C656E6961  # "Lenia"


def migrate(engine: Engine, file: Path | None, scripts: Path = SCRIPTS) -> None:
    """Safe when several processes start at once. `file` is SQLite's, and is backed up first."""
    # Revisions are named for their files, so the usual start need not import Alembic.
    known = sorted(path.name.split("_")[0] for path in (scripts / "versions").glob("[0-9]*.py"))
    if file:
        with FileLock(f"{file}.lock"), engine.connect() as connection:
            _migrate_sqlite(connection, file, scripts, known)
        return
    with engine.begin() as connection:
        connection.execute(select(func.pg_advisory_xact_lock(_POSTGRESQL_LOCK)))
        if _revision(connection, known) != known[-1]:
            _upgrade(connection, scripts)


def _migrate_sqlite(connection: Connection, file: Path, scripts: Path, known: list[str]) -> None:
    with connection.begin():
        revision = _revision(connection, known)
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    raw.execute("PRAGMA journal_mode = WAL")
    if revision == known[-1]:
        return
    if revision is not None:
        with closing(sqlite3.connect(f"{file}.{revision}.backup")) as backup:
            raw.backup(backup)
    # A batch migration drops and remakes a table, which would cascade to the rows that refer to it.
    raw.execute("PRAGMA foreign_keys = OFF")
    try:
        with connection.execution_options(writes=True).begin():
            _upgrade(connection, scripts)
    finally:
        raw.execute("PRAGMA foreign_keys = ON")


def _revision(connection: Connection, known: list[str]) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in known:
        raise InputError(
            f"this database was made by a newer Leniarium (its schema is {revision}, and this release "
            f"knows up to {known[-1]}). It has not been changed; upgrade Leniarium to open it."
        )
    return revision


def _upgrade(connection: Connection, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")
