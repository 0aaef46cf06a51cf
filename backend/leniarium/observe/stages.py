"""Where the worlds of a test are stepped and traced. The test itself is the same on every stage."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.pattern import Cells
from leniarium.lenia.rule import Rule
from leniarium.observe.traces import Trace, trace

A = TypeVar("A")
B = TypeVar("B")


class Footage(Protocol):
    def frame(self, index: int) -> Cells: ...


class Staged(Protocol):
    """A world on some stage. The compiled engine's `World` says what these mean."""

    @property
    def fate(self) -> Fate: ...

    @property
    def age(self) -> int: ...

    def advance(self, steps: int) -> None: ...

    def record(self, frames: int, every: int, wait: int = 0) -> Footage: ...

    def cells(self) -> Cells: ...


class Stage:
    """This one is the core that calls it. `observe.device.stage` has the other."""

    def start(self, rule: Rule, cells: Cells, size: int, limit: int) -> Staged:
        """`cells` in the middle of an empty torus, which stops once its life is wider than `limit`."""
        return start_world(rule, cells, size, limit)

    def trace(self, footage: Any, gap: float) -> Trace:
        """Of what a world of this stage has recorded."""
        return trace(footage, gap)

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> Iterable[B]:
        """Tests that do not depend on each other. Here each is run only once its result is asked for."""
        return map(function, items)

    def aside(self, job: Callable[[], B]) -> B:
        """Work that is done on a core of the CPU, whatever the stage."""
        return job()


CPU = Stage()
