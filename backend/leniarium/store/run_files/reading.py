"""Reading a run file, which may have come from anywhere."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError
from sqlalchemy import insert, select

from leniarium.errors import InputError
from leniarium.limits import (
    MAX_CHECKPOINT,
    MAX_MEASURE,
    MAX_RUN_FILE_ENTRY,
    MAX_RUN_FILE_UNPACKED,
    MAX_STEPS,
    MAX_WORLD,
)
from leniarium.observe.forms import FINGERPRINT_SIZE
from leniarium.search.individual import Individual
from leniarium.search.settings import Settings
from leniarium.store.checkpoints import PART_BYTES, WEIGHTS_TOKEN, check_staged, stage_checkpoint
from leniarium.store.clock import Now
from leniarium.store.commits import DiskFullError, check_room
from leniarium.store.database import Database, in_groups
from leniarium.store.deletion import delete_run
from leniarium.store.individuals import add_individuals, add_parents, encode
from leniarium.store.lifecycle import ConflictError, get_run, set_status
from leniarium.store.models import ACTIVE, Elite, Founder, Milestone, Run
from leniarium.store.pruning import erase
from leniarium.store.run_files import layout

MAX_JSON = MAX_RUN_FILE_ENTRY // 8  # parsed, it takes many times its size
Page = list[tuple[layout.Entry, Individual]]


def import_run(database: Database, file: IO[bytes]) -> int:
    """The new run's id. One that was going arrives paused. A bad file is refused with nothing written."""
    with _refusing_damage():
        archive = ZipFile(file)
        manifest = _check(archive)
    checkpoint_size = archive.getinfo(layout.CHECKPOINT).file_size if manifest.run.seq else 0
    _check_room(database, checkpoint_size)
    facts = manifest.run.model_dump(mode="json")
    unfinished = {
        "status": "cancelled",
        "error": "It is not yet wholly imported.",
        "seq": max(1, facts["seq"]),
    }
    with database.write() as session:
        run = Run(**facts | unfinished, token=1)
        session.add(run)
    ids: dict[int, int] = {}
    outsiders: list[int] = []
    try:
        for number in range(manifest.pages):
            page = _read_page(archive, number)
            _check_room(database, checkpoint_size)
            _store_page(database, run, page, ids)
            outsiders += [ids[entry.id] for entry, _ in page if not entry.in_run]
        if layout.WEIGHTS in archive.namelist():
            with _open(archive, layout.WEIGHTS, MAX_CHECKPOINT) as weights:
                stage_checkpoint(database, run.id, WEIGHTS_TOKEN, weights)
        parts = 0
        if manifest.run.seq:
            with _open(archive, layout.CHECKPOINT, MAX_CHECKPOINT) as checkpoint:
                parts = stage_checkpoint(database, run.id, run.token, checkpoint)
        _finish(database, run.id, manifest, ids, parts)
    except BaseException:
        delete_run(database, run.id)
        for group in in_groups(outsiders[::-1]):
            with database.write() as session:
                erase(session, group)
        raise
    return run.id


def _check_room(database: Database, needed: int) -> None:
    try:
        check_room(database, needed)
    except DiskFullError as error:
        raise ConflictError(f"there is no room to import the run: {error}") from None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or error.title
        raise InputError(f"this is not a sound run file: {place}: {problem['msg']}") from None
    except (
        BadZipFile,
        SafetensorError,
        zlib.error,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(f"this is not a sound run file: {error}") from None


def _open(archive: ZipFile, name: str, limit: int) -> IO[bytes]:
    entry = archive.getinfo(name)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in an unknown way")
    if entry.file_size > limit:
        raise InputError(
            f"{name} in the run file unpacks to {entry.file_size:,} bytes, and the limit is {limit:,}"
        )
    return archive.open(entry)


def _read(archive: ZipFile, name: str, limit: int) -> bytes:
    with _open(archive, name, limit) as stream:
        # A bare read() would first inflate all, whatever the size says.
        return stream.read(archive.getinfo(name).file_size + 1)


def _check(archive: ZipFile) -> layout.Manifest:
    """Read the whole file, a page at a time, and keep only its manifest."""
    text = _read(archive, layout.MANIFEST, MAX_JSON)
    version = layout.Header.model_validate_json(text).version
    if version != layout.VERSION:
        raise InputError(
            f"this run file is of version {version}, and this release reads version {layout.VERSION}; "
            "upgrade Leniarium to import it"
        )
    if sum(entry.file_size for entry in archive.infolist()) > MAX_RUN_FILE_UNPACKED:
        raise InputError(f"a run file may unpack to at most {MAX_RUN_FILE_UNPACKED >> 30} GB")
    manifest = layout.Manifest.model_validate_json(text)
    manifest.run.settings = Settings.model_validate(manifest.run.settings).model_dump(mode="json")
    if len({one.seq for one in manifest.milestones}) < len(manifest.milestones):
        raise ValueError("its history repeats a slice")
    seen: set[int] = set()
    descriptor_lengths = set()
    for number in range(manifest.pages):
        for entry, _ in _read_page(archive, number):
            if entry.id in seen or not seen.issuperset(entry.parents):
                raise ValueError(f"individual {entry.id} is repeated, or comes before a parent")
            seen.add(entry.id)
            if entry.placement:
                descriptor_lengths.add(len(entry.placement.descriptor))
    if len(descriptor_lengths) > 1 or 0 in descriptor_lengths:
        raise ValueError("its descriptors are empty, or differ in length")
    if not seen.issuperset(manifest.founders):
        raise ValueError("a founder is missing")
    if manifest.run.seq:
        _check_whole(archive, layout.CHECKPOINT)
    elif descriptor_lengths:
        raise ValueError("it has elites and no checkpoint")
    if layout.WEIGHTS in archive.namelist():
        _check_whole(archive, layout.WEIGHTS)
    return manifest


def _check_whole(archive: ZipFile, name: str) -> None:
    with _open(archive, name, MAX_CHECKPOINT) as stream:  # to its end, for the checksum
        if not sum(map(len, iter(lambda: stream.read(PART_BYTES), b""))):
            raise ValueError(f"its {name} is empty")


def _read_page(archive: ZipFile, number: int) -> Page:
    entries_name, arrays_name = layout.page_names(number)
    entries = TypeAdapter(list[layout.Entry]).validate_json(_read(archive, entries_name, MAX_JSON))
    arrays = safetensors.numpy.load(_read(archive, arrays_name, MAX_RUN_FILE_ENTRY))
    return [(entry, _individual(entry, arrays)) for entry in entries]


def _individual(entry: layout.Entry, arrays: Mapping[str, NDArray[Any]]) -> Individual:
    start, body = arrays[f"{entry.id}.start"], arrays[f"{entry.id}.body"]
    fingerprint = arrays.get(f"{entry.id}.fingerprint")
    one = Individual.model_validate(
        entry.individual | {"start": start, "body": body, "fingerprint": fingerprint}
    )
    if not (0 < one.size <= MAX_WORLD and 0 <= one.steps <= MAX_STEPS):
        raise ValueError(f"individual {entry.id} has a size or a number of steps past the limits")
    for grid in (start, body):
        if (
            grid.dtype != np.uint8
            or grid.ndim != 3
            or len(grid) != one.rule.channels
            or max(grid.shape[1:]) > MAX_WORLD
        ):
            raise ValueError(f"individual {entry.id} has a grid that does not suit its rule")
    if fingerprint is not None and not (
        fingerprint.dtype == np.float32
        and fingerprint.shape == (FINGERPRINT_SIZE,)
        and np.isfinite(fingerprint).all()
    ):
        raise ValueError(f"individual {entry.id} has a bad fingerprint")
    whole_numbers = (
        one.key,
        one.generation,
        one.behaviour and one.behaviour.symmetry,
        entry.placement and entry.placement.cell,
    )
    if any(abs(number or 0) > 2**53 for number in whole_numbers) or "\0" in one.origin + (
        one.rejection or ""
    ):
        raise ValueError(f"individual {entry.id} has a value that cannot be stored")
    _check_measures(entry, one)
    return one


def _check_measures(entry: layout.Entry, one: Individual) -> None:
    measures: dict[str, Any] = {
        "fitness": one.fitness,
        "descriptor": entry.placement and entry.placement.descriptor,
        "fingerprint": one.fingerprint,
        **dict(one.statistics),
        **(one.behaviour.model_dump(exclude={"name"}) if one.behaviour else {}),
    }
    for name, values in measures.items():
        if values is not None and (np.abs(values) > MAX_MEASURE).any():
            raise ValueError(f"the {name} of individual {entry.id} is past the limit of ±{MAX_MEASURE:g}")


def _store_page(database: Database, run: Run, page: Page, ids: dict[int, int]) -> None:
    with database.read() as session:
        due = session.execute(select(Now())).scalar_one() + max(database.config.grace_seconds, 3600)
    encoded = [
        encode(
            individual,
            run_id=run.id if entry.in_run else None,
            prune_at=due if entry.transient else None,
            **entry.annotations.model_dump(),
        )
        for entry, individual in page
    ]
    with database.write() as session:
        ids.update(zip((entry.id for entry, _ in page), add_individuals(session, encoded), strict=True))
        add_parents(session, ((ids[entry.id], [ids[one] for one in entry.parents]) for entry, _ in page))
        elites = [
            {"run_id": run.id, "individual_id": ids[entry.id], "seq": run.seq, **entry.placement.model_dump()}
            for entry, _ in page
            if entry.placement
        ]
        if elites:
            session.connection().execute(insert(Elite), elites)


def _finish(
    database: Database, run_id: int, manifest: layout.Manifest, ids: Mapping[int, int], parts: int
) -> None:
    facts = manifest.run
    with database.write() as session:
        run = get_run(session, run_id, lock=True)
        check_staged(session, run_id, run.token, parts)
        session.add_all(Milestone(run_id=run_id, **one.model_dump()) for one in manifest.milestones)
        session.add_all(
            Founder(run_id=run_id, position=position, individual_id=ids[one])
            for position, one in enumerate(manifest.founders)
        )
        run.seq, run.checkpoint = facts.seq, run.token if facts.seq else None
        set_status(session, run, "paused" if facts.status in ACTIVE else facts.status, facts.error)
