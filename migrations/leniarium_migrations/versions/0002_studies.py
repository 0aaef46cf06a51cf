"""Studies, and their runs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("plan", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("wish", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_studies"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_studies_name", "studies", ["name"], unique=True)
    op.create_table(
        "study_runs",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("study_id", INTEGER, nullable=False),
        sa.Column("position", INTEGER),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("preset", sa.Text(), nullable=False),
        sa.Column("seed", INTEGER, nullable=False),
        sa.Column("timed", sa.Boolean(), nullable=False),
        sa.Column("run_id", INTEGER),
        sa.Column("retry", sa.Boolean(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("machine", sa.Text()),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("trail", sa.JSON(none_as_null=True)),
        sa.Column("findings", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name="pk_study_runs"),
        sa.ForeignKeyConstraint(
            ["study_id"], ["studies.id"], name="fk_study_runs_study_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_study_runs_run_id", ondelete="SET NULL"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_study_runs_study_id", "study_runs", ["study_id"])
    op.create_index("ix_study_runs_run_id", "study_runs", ["run_id"])
