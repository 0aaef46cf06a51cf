"""The tables. Every time is in seconds since 1970, on the database's clock."""

from typing import Any, Literal

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, Integer, LargeBinary, MetaData, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from leniarium.store.clock import Now

Status = Literal["queued", "running", "paused", "finished", "failed", "cancelled"]
Label = Literal["animal", "non-animal", "dead", "unsure"]
WorkerState = Literal["starting", "idle", "advancing", "assisting"]
ACTIVE: tuple[Status, ...] = ("queued", "running")

# Without this, SQLite gives a deleted row's id to the next, and a cached picture would be another animal's.
IDS_NEVER_RETURN = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        int: BigInteger().with_variant(Integer(), "sqlite"),
        float: Double(),
        str: Text(),
        bytes: LargeBinary(),
        Status: Text(),
        Label: Text(),
        WorkerState: Text(),
        dict[str, Any]: JSON(none_as_null=True),
        list[float]: JSON(),
    }


def _run_key() -> Mapped[int]:
    return mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True, sort_order=-1)


class Run(Base):
    __tablename__ = "runs"
    __table_args__ = IDS_NEVER_RETURN

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    preset: Mapped[str]
    seed: Mapped[int]
    settings: Mapped[dict[str, Any]]
    status: Mapped[Status] = mapped_column(default="queued", index=True)
    error: Mapped[str | None]
    """Why it failed."""
    created_at: Mapped[float] = mapped_column(default=Now())
    advanced_at: Mapped[float | None]
    """When its last slice was committed."""
    seconds: Mapped[float] = mapped_column(default=0.0)
    """The wall time that it has been running."""
    generation: Mapped[int] = mapped_column(default=0)
    progress: Mapped[dict[str, Any] | None]
    """A `search.report.Progress`, once a slice has been committed."""
    rejections: Mapped[int] = mapped_column(default=0)
    """How many rejected individuals have been offered to its sample."""
    last_event: Mapped[int] = mapped_column(default=0)

    seq: Mapped[int] = mapped_column(default=0)
    """Slices committed. The archive changes only when this does."""
    rebuilt_seq: Mapped[int] = mapped_column(default=0)
    """The last slice in which every descriptor changed."""
    checkpoint: Mapped[int | None]
    """The token under which the parts of its checkpoint were written."""
    token: Mapped[int] = mapped_column(default=0)
    """Rises with every claim, commit and stop. A write under an older one is refused."""
    worker_id: Mapped[str | None]
    leased_until: Mapped[float | None]
    attempts: Mapped[int] = mapped_column(default=0)
    """Claims of the present slice that neither committed nor let go."""
    fault: Mapped[str | None]
    """What ended the last of them."""
    woken_at: Mapped[float] = mapped_column(default=Now())


class StoredGrid(Base):
    """An 8-bit grid, stored once however many individuals have it."""

    __tablename__ = "grids"

    hash: Mapped[str] = mapped_column(primary_key=True)
    channels: Mapped[int]
    height: Mapped[int]
    width: Mapped[int]
    data: Mapped[bytes]
    """Compressed with zlib."""


class StoredIndividual(Base):
    __tablename__ = "individuals"
    __table_args__ = (
        Index(None, "run_id", "key"),
        Index(None, "run_id", "label", "id"),
        Index(None, "run_id", "rejection", "id"),
        Index(None, "run_id", "starred"),
        IDS_NEVER_RETURN,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"))
    """None for an import, an edit, and one that outlived its run."""
    key: Mapped[int]
    generation: Mapped[int]
    origin: Mapped[str]
    created_at: Mapped[float] = mapped_column(default=Now())
    prune_at: Mapped[float | None] = mapped_column(index=True)
    """When to look whether anything still needs it."""

    # A person's own work. Nothing else about an individual changes, and no model writes here.
    label: Mapped[Label | None]
    labelled_at: Mapped[float | None]
    starred: Mapped[bool] = mapped_column(default=False)
    name: Mapped[str] = mapped_column(default="")
    note: Mapped[str] = mapped_column(default="")
    code: Mapped[str] = mapped_column(default="")
    in_library: Mapped[bool] = mapped_column(default=False, index=True)
    """Whether a person keeps it, whatever becomes of its run."""

    fitness: Mapped[float]
    category: Mapped[str]
    rejection: Mapped[str | None]
    size: Mapped[int]
    steps: Mapped[int]

    mass: Mapped[float]
    volume: Mapped[float]
    density: Mapped[float]
    asymmetry: Mapped[float]

    behaviour: Mapped[str | None]
    speed: Mapped[float | None]
    period: Mapped[float | None]
    symmetry: Mapped[int | None]
    radius: Mapped[float | None]

    # Copied from the rule, to sort and filter on. mu and sigma are the first kernel's.
    R: Mapped[float] = mapped_column("rule_r")
    T: Mapped[float] = mapped_column("rule_t")
    mu: Mapped[float]
    sigma: Mapped[float]
    kernels: Mapped[int]
    channels: Mapped[int]

    start_hash: Mapped[str] = mapped_column(ForeignKey("grids.hash"), index=True)
    body_hash: Mapped[str] = mapped_column(ForeignKey("grids.hash"), index=True)
    record: Mapped[dict[str, Any]]
    """The `Individual` without its arrays: `rule`, `statistics`, `behaviour` and the rest, whole."""
    fingerprint: Mapped[bytes | None]
    """Little-endian float32."""


class Parentage(Base):
    __tablename__ = "parentage"

    child_id: Mapped[int] = mapped_column(ForeignKey("individuals.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    parent_id: Mapped[int] = mapped_column(ForeignKey("individuals.id"), index=True)


class Founder(Base):
    """An individual that a run breeds from. Its key in that run is -1 - position."""

    __tablename__ = "founders"

    run_id: Mapped[int] = _run_key()
    position: Mapped[int] = mapped_column(primary_key=True)
    individual_id: Mapped[int] = mapped_column(ForeignKey("individuals.id"), index=True)


class Elite(Base):
    """A row of a run's archive."""

    __tablename__ = "elites"
    __table_args__ = (Index(None, "run_id", "cell", "individual_id"), Index(None, "run_id", "seq"))

    run_id: Mapped[int] = _run_key()
    individual_id: Mapped[int] = mapped_column(ForeignKey("individuals.id"), primary_key=True, index=True)
    cell: Mapped[int | None]
    seq: Mapped[int]
    """The slice that last placed it."""
    descriptor: Mapped[list[float]]


class Event(Base):
    """Numbered within its run, from 1, since serial ids do not commit in order."""

    __tablename__ = "events"

    run_id: Mapped[int] = _run_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    data: Mapped[dict[str, Any]]


class Milestone(Base):
    """A run's progress after one slice. Older ones are thinned evenly."""

    __tablename__ = "milestones"

    run_id: Mapped[int] = _run_key()
    seq: Mapped[int] = mapped_column(primary_key=True)
    seconds: Mapped[float]
    generation: Mapped[int]
    evaluations: Mapped[int]
    rate: Mapped[float]
    """Evaluations a second, in that slice."""
    elites: Mapped[int]
    cells: Mapped[int]
    forms: Mapped[int]
    loss: Mapped[float | None]


class CheckpointPart(Base):
    __tablename__ = "checkpoint_parts"

    run_id: Mapped[int] = _run_key()
    token: Mapped[int] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]


class Offer(Base):
    """A generation whose evaluations any worker with that kind of device may share."""

    __tablename__ = "offers"
    __table_args__ = IDS_NEVER_RETURN

    id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"))
    token: Mapped[int]
    device: Mapped[str]
    batch: Mapped[bytes]
    """Without its candidates, which are in the chunks."""


class Chunk(Base):
    """The candidates of an offer, from number `start` on."""

    __tablename__ = "chunks"

    offer_id: Mapped[int] = mapped_column(ForeignKey("offers.id", ondelete="CASCADE"), primary_key=True)
    start: Mapped[int] = mapped_column(primary_key=True)
    worker_id: Mapped[str | None]
    leased_until: Mapped[float] = mapped_column(default=0.0)
    outcome: Mapped[bytes | None]
    candidates: Mapped[bytes]


class Worker(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    host: Mapped[str]
    pid: Mapped[int]
    device: Mapped[str]
    cores: Mapped[int]
    state: Mapped[WorkerState]
    """It may be compiling while it starts. It advances a run that it holds, or assists with another's."""
    started_at: Mapped[float] = mapped_column(default=Now())
    alive_until: Mapped[float]
    """Pushed on by its heartbeat."""
