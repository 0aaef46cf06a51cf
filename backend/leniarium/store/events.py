"""What happened to a run, numbered so that a stream can resume."""

from typing import Any

from sqlalchemy import delete
from sqlalchemy.orm import Session

from leniarium.store.models import Event, Run

KEPT_EVENTS = 500


def add_event(session: Session, run: Run, kind: str, **data: Any) -> None:
    """`run` must be locked, which makes the numbers commit in order."""
    run.last_event += 1
    state = {"status": run.status, "generation": run.generation, "seq": run.seq, "error": run.error}
    session.add(Event(run_id=run.id, number=run.last_event, kind=kind, data=state | data))
    if run.last_event > KEPT_EVENTS:
        old = delete(Event).where(Event.run_id == run.id, Event.number <= run.last_event - KEPT_EVENTS)
        session.execute(old, execution_options={"synchronize_session": False})
