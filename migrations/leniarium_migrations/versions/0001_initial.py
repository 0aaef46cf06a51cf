"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "grids",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("channels", INTEGER, nullable=False),
        sa.Column("height", INTEGER, nullable=False),
        sa.Column("width", INTEGER, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_grids"),
    )
    op.create_table(
        "runs",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("preset", sa.Text(), nullable=False),
        sa.Column("seed", INTEGER, nullable=False),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("advanced_at", sa.Double()),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("generation", INTEGER, nullable=False),
        sa.Column("progress", sa.JSON(none_as_null=True)),
        sa.Column("rejections", INTEGER, nullable=False),
        sa.Column("last_event", INTEGER, nullable=False),
        sa.Column("seq", INTEGER, nullable=False),
        sa.Column("rebuilt_seq", INTEGER, nullable=False),
        sa.Column("checkpoint", INTEGER),
        sa.Column("token", INTEGER, nullable=False),
        sa.Column("worker_id", sa.Text()),
        sa.Column("leased_until", sa.Double()),
        sa.Column("attempts", INTEGER, nullable=False),
        sa.Column("fault", sa.Text()),
        sa.Column("woken_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_runs_status", "runs", ["status"])
    op.create_table(
        "workers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pid", INTEGER, nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("cores", INTEGER, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("alive_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
    op.create_table(
        "checkpoint_parts",
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("token", INTEGER, nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name="fk_checkpoint_parts_run_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "token", "position", name="pk_checkpoint_parts"),
    )
    op.create_table(
        "events",
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("number", INTEGER, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_events_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "number", name="pk_events"),
    )
    op.create_table(
        "individuals",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("run_id", INTEGER),
        sa.Column("key", INTEGER, nullable=False),
        sa.Column("generation", INTEGER, nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("prune_at", sa.Double()),
        sa.Column("label", sa.Text()),
        sa.Column("labelled_at", sa.Double()),
        sa.Column("starred", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("in_library", sa.Boolean(), nullable=False),
        sa.Column("fitness", sa.Double(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("rejection", sa.Text()),
        sa.Column("size", INTEGER, nullable=False),
        sa.Column("steps", INTEGER, nullable=False),
        sa.Column("mass", sa.Double(), nullable=False),
        sa.Column("volume", sa.Double(), nullable=False),
        sa.Column("density", sa.Double(), nullable=False),
        sa.Column("asymmetry", sa.Double(), nullable=False),
        sa.Column("behaviour", sa.Text()),
        sa.Column("speed", sa.Double()),
        sa.Column("period", sa.Double()),
        sa.Column("symmetry", INTEGER),
        sa.Column("radius", sa.Double()),
        sa.Column("rule_r", sa.Double(), nullable=False),
        sa.Column("rule_t", sa.Double(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("kernels", INTEGER, nullable=False),
        sa.Column("channels", INTEGER, nullable=False),
        sa.Column("start_hash", sa.Text(), nullable=False),
        sa.Column("body_hash", sa.Text(), nullable=False),
        sa.Column("record", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary()),
        sa.ForeignKeyConstraint(["body_hash"], ["grids.hash"], name="fk_individuals_body_hash"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_individuals_run_id"),
        sa.ForeignKeyConstraint(["start_hash"], ["grids.hash"], name="fk_individuals_start_hash"),
        sa.PrimaryKeyConstraint("id", name="pk_individuals"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_individuals_body_hash", "individuals", ["body_hash"])
    op.create_index("ix_individuals_in_library", "individuals", ["in_library"])
    op.create_index("ix_individuals_prune_at", "individuals", ["prune_at"])
    op.create_index("ix_individuals_run_id_key", "individuals", ["run_id", "key"])
    op.create_index("ix_individuals_run_id_label_id", "individuals", ["run_id", "label", "id"])
    op.create_index("ix_individuals_run_id_rejection_id", "individuals", ["run_id", "rejection", "id"])
    op.create_index("ix_individuals_run_id_starred", "individuals", ["run_id", "starred"])
    op.create_index("ix_individuals_start_hash", "individuals", ["start_hash"])
    op.create_table(
        "milestones",
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("seq", INTEGER, nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("generation", INTEGER, nullable=False),
        sa.Column("evaluations", INTEGER, nullable=False),
        sa.Column("rate", sa.Double(), nullable=False),
        sa.Column("elites", INTEGER, nullable=False),
        sa.Column("cells", INTEGER, nullable=False),
        sa.Column("forms", INTEGER, nullable=False),
        sa.Column("loss", sa.Double()),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_milestones_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "seq", name="pk_milestones"),
    )
    op.create_table(
        "offers",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("token", INTEGER, nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("batch", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_offers_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_offers"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "chunks",
        sa.Column("offer_id", INTEGER, nullable=False),
        sa.Column("start", INTEGER, nullable=False),
        sa.Column("worker_id", sa.Text()),
        sa.Column("leased_until", sa.Double(), nullable=False),
        sa.Column("outcome", sa.LargeBinary()),
        sa.Column("candidates", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["offer_id"], ["offers.id"], name="fk_chunks_offer_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("offer_id", "start", name="pk_chunks"),
    )
    op.create_table(
        "elites",
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("individual_id", INTEGER, nullable=False),
        sa.Column("cell", INTEGER),
        sa.Column("seq", INTEGER, nullable=False),
        sa.Column("descriptor", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["individual_id"], ["individuals.id"], name="fk_elites_individual_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_elites_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "individual_id", name="pk_elites"),
    )
    op.create_index("ix_elites_individual_id", "elites", ["individual_id"])
    op.create_index("ix_elites_run_id_cell_individual_id", "elites", ["run_id", "cell", "individual_id"])
    op.create_index("ix_elites_run_id_seq", "elites", ["run_id", "seq"])
    op.create_table(
        "founders",
        sa.Column("run_id", INTEGER, nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.Column("individual_id", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["individual_id"], ["individuals.id"], name="fk_founders_individual_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_founders_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "position", name="pk_founders"),
    )
    op.create_index("ix_founders_individual_id", "founders", ["individual_id"])
    op.create_table(
        "parentage",
        sa.Column("child_id", INTEGER, nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.Column("parent_id", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(
            ["child_id"], ["individuals.id"], name="fk_parentage_child_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["parent_id"], ["individuals.id"], name="fk_parentage_parent_id"),
        sa.PrimaryKeyConstraint("child_id", "position", name="pk_parentage"),
    )
    op.create_index("ix_parentage_parent_id", "parentage", ["parent_id"])
