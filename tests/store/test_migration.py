import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text
from support.runs import annotate, commit, count, ids_by_key, made_up, new_run, report, stored_archive, take

from leniarium.config import load_config
from leniarium.errors import InputError
from leniarium.store.database import open_database
from leniarium.store.migration import SCRIPTS, migrate
from leniarium.store.models import Base, Run

# On SQLite this drops and remakes the two tables that every other refers to.
NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    for table in ("runs", "individuals"):
        with op.batch_alter_table(table, recreate={recreate!r}) as batch:
            batch.add_column(sa.Column("colour", sa.Text()))
    {ending}
"""


@pytest.fixture
def populated(database):
    run_id = new_run(database)
    commit(database, take(database, run_id), report(made_up(0), made_up(1, (0,))))
    annotate(database, ids_by_key(database, run_id)[1], label="animal")
    return run_id


def revision(database):
    with database.read() as session:
        return session.scalar(text("SELECT version_num FROM alembic_version"))


def contents(database):
    with database.read() as session:
        return {name: session.execute(table.select()).all() for name, table in Base.metadata.tables.items()}


def next_release(database, folder, ending="pass"):
    scripts = shutil.copytree(SCRIPTS, folder / "100% scripts")
    script = NEXT_RELEASE.format(
        head=revision(database), recreate="always" if database.file else "auto", ending=ending
    )
    (scripts / "versions" / "9999_colour.py").write_text(script)
    return scripts


def test_the_migrations_make_the_tables_that_the_models_describe(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_populated_database_is_migrated_whole_and_sqlite_is_backed_up_first(database, populated, tmp_path):
    before, old = contents(database), revision(database)
    migrate(database.engine, database.file, next_release(database, tmp_path))
    assert revision(database) == "9999"
    assert contents(database) == before
    if database.file:
        with closing(sqlite3.connect(f"{database.file}.{old}.backup")) as backup:
            assert backup.execute("SELECT version_num FROM alembic_version").fetchall() == [(old,)]
            assert backup.execute("SELECT count(*) FROM individuals WHERE label = 'animal'").fetchone() == (
                1,
            )


def test_a_database_of_the_first_schema_keeps_its_runs_and_gains_studies(database, populated):
    before = contents(database)
    with database.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            if f'"{table.name}"' not in (SCRIPTS / "versions" / "0001_initial.py").read_text():
                table.drop(session.connection())
        session.execute(text("UPDATE alembic_version SET version_num = '0001'"))
    migrate(database.engine, database.file)
    assert contents(database) == before
    assert before["studies"] == []


def test_a_migration_that_fails_changes_nothing(database, populated, tmp_path):
    old = revision(database)
    with pytest.raises(ZeroDivisionError):
        migrate(database.engine, database.file, next_release(database, tmp_path, ending="1 / 0"))
    assert revision(database) == old
    assert "colour" not in [column["name"] for column in inspect(database.engine).get_columns("runs")]
    assert len(stored_archive(database, populated)) == 2


def test_a_database_from_a_newer_release_is_refused_untouched(database, populated):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = contents(database)
    with pytest.raises(InputError, match="newer Leniarium"):
        open_database(database.config)
    assert (revision(database), contents(database)) == ("9999", before)


def test_several_processes_may_start_on_an_empty_database_at_once(installation):
    script = (
        "import sys, alembic.command; from leniarium.config import load_config;"
        "from leniarium.store.database import open_database;"
        "print(flush=True); sys.stdin.read(); open_database(load_config())"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": installation.environment()}
    processes = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert count(open_database(installation), Run) == 0


@pytest.mark.parametrize("url", ["mysql://host/name", "nonsense", "sqlite://", "postgresql://host:port/name"])
def test_a_bad_database_url_is_named(tmp_path, url):
    with pytest.raises(InputError, match="LENIARIUM_DATABASE_URL"):
        open_database(load_config(data_dir=tmp_path, database_url=url))


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    (tmp_path / "leniarium.db").write_text("someone's notes\n" * 100)
    with pytest.raises(InputError, match="not a database"):
        open_database(load_config(data_dir=tmp_path))
    assert (tmp_path / "leniarium.db").read_text() == "someone's notes\n" * 100


def test_a_refused_password_is_not_shown(postgresql, tmp_path):
    url = f"postgresql://postgres:hunter2@127.0.0.1:{postgresql.port}/postgres"
    with pytest.raises(InputError, match="password authentication failed") as refusal:
        open_database(load_config(data_dir=tmp_path, database_url=url))
    assert "hunter2" not in str(refusal.value)
