"""A run's progress: a live bar on a terminal, and a line now and then in a log."""

import time
from types import TracebackType
from typing import Self

from rich import progress as bars
from rich.console import Console

from leniarium.search.report import Progress

LOG_SECONDS = 10.0


def summary(progress: Progress) -> str:
    return f"{progress.elites:,} elites, {progress.forms:,} forms, {progress.evaluations:,} evaluated"


class RunDisplay:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._bar = bars.Progress(
            bars.SpinnerColumn(),
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(bar_width=None),
            bars.TimeElapsedColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("starting", total=None)
        self._began = self._logged_at = time.monotonic()
        self._logged_stage = ""
        self._waiting = "starting (the very first start compiles the engine)"

    def __enter__(self) -> Self:
        if self._console.is_interactive:
            self._bar.start()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._console.is_interactive:
            self._bar.stop()

    def announce(self, line: str) -> None:
        """The run has begun."""
        self._waiting = "in its first round"
        self.say(line)

    def say(self, line: str) -> None:
        self._console.print(line, soft_wrap=True)

    def show(self, progress: Progress | None, time_used: float = 0.0) -> None:
        """`time_used` is the share of the time limit that has gone."""
        if progress is None:
            self._draw("starting", self._waiting, None)
            return
        count = f"{progress.step:,}" + (f"/{progress.steps:,}" if progress.steps else "")
        share = max(time_used, progress.step / progress.steps if progress.steps else 0.0)
        self._draw(progress.phase, f"{progress.phase} {count}: {summary(progress)}", min(share, 0.999))

    def _draw(self, stage: str, text: str, share: float | None) -> None:
        now = time.monotonic()
        if self._console.is_interactive:
            self._bar.update(
                self._task, description=text, completed=share, total=None if share is None else 1
            )
        elif stage != self._logged_stage or now - self._logged_at >= LOG_SECONDS:
            self._logged_stage, self._logged_at = stage, now
            minutes, seconds = divmod(int(now - self._began), 60)
            self.say(f"{minutes:3}:{seconds:02} {text}")
