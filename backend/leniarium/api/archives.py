"""The archives that people are looking at, held in memory and brought up to date by what changed."""

import threading
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from leniarium.analysis.projection import Layout, lay_out
from leniarium.api.disk_cache import DiskCache
from leniarium.api.memo import Memo
from leniarium.observe.forms import cover
from leniarium.store.lifecycle import get_run, is_partial
from leniarium.store.listing import Shelf
from leniarium.store.models import Run
from leniarium.store.vectors import ArchiveTable, read_archive, read_fingerprints

HELD_RUNS = 16


@dataclass
class _Held:
    """The table and the forms are each kept with the slice that they were made for."""

    table: tuple[int, ArchiveTable] | None = None
    rebuilt_seq: int = 0
    layout: Layout | None = None
    forms: tuple[int, dict[int, int]] | None = None
    table_lock: threading.Lock = field(default_factory=threading.Lock)
    forms_lock: threading.Lock = field(default_factory=threading.Lock)

    def refresh(self, session: Session, run: Run) -> ArchiveTable:
        if self.table is None or self.table[0] < run.seq:
            self.table, self.rebuilt_seq = (
                (run.seq, read_archive(session, run.id, self.table)),
                run.rebuilt_seq,
            )
        return self.table[1]


class Archives:
    """Give its methods a session from `Database.snapshot`, so that a slice is seen whole."""

    def __init__(self, disk: DiskCache) -> None:
        self._disk = disk
        self._held: Memo[_Held] = Memo(HELD_RUNS)

    def table(self, session: Session, run: Run) -> ArchiveTable:
        held = self._hold(run)
        with held.table_lock:
            return held.refresh(session, run)

    def layout(self, session: Session, run: Run) -> tuple[ArchiveTable, Layout | None]:
        """The layout is None while the archive is empty."""
        held, name = self._hold(run), f"map-{run.id}-{run.created_at:.3f}"
        with held.table_lock:
            table = held.refresh(session, run)
            if not len(table.ids):
                return table, None
            if held.layout is None and (saved := self._disk.load(name)):
                held.layout = Layout(**saved)
            if held.layout is None or held.layout.ids is not table.ids:
                held.layout = lay_out(table.ids, table.descriptors, held.rebuilt_seq, held.layout)
                if not is_partial(run):
                    self._disk.save(name, vars(held.layout))
            return table, held.layout

    def forms(self, session: Session, shelf: Shelf) -> dict[int, int]:
        """By id, the oldest member of each one's form. One with no fingerprint is left out."""
        if shelf.kind != "archive" or shelf.run_id is None:
            return _forms(session, shelf)
        run = get_run(session, shelf.run_id)
        held = self._hold(run)
        with held.forms_lock:
            if held.forms is None or held.forms[0] < run.seq:
                held.forms = run.seq, _forms(session, shelf)
            return held.forms[1]

    def form_of(self, session: Session, shelf: Shelf, individual_id: int) -> list[int]:
        """The members of its form on that shelf, itself among them."""
        forms = self.forms(session, shelf)
        own = forms.get(individual_id)
        return [one for one, first in forms.items() if first == own] or [individual_id]

    def _hold(self, run: Run) -> _Held:
        if is_partial(run):
            return _Held()
        return self._held.get(run.id) or self._held.put(run.id, _Held())


def _forms(session: Session, shelf: Shelf) -> dict[int, int]:
    ids, fingerprints = read_fingerprints(session, shelf)
    return dict(zip(ids.tolist(), ids[cover(fingerprints)].tolist(), strict=True)) if len(ids) else {}
