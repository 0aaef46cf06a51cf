"""The stage on which many tests run at once, in lockstep on a device."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from leniarium.lenia.devices import Device
from leniarium.lenia.engines.cpu.world import tabulate
from leniarium.lenia.engines.device.laws import Table
from leniarium.lenia.engines.device.lockstep import in_lockstep, on_a_core, side_by_side
from leniarium.lenia.engines.device.memory import in_batches, room_on
from leniarium.lenia.engines.device.windows import Window
from leniarium.lenia.pattern import Cells, check_fit
from leniarium.lenia.rule import Rule
from leniarium.observe.device.traces import trace
from leniarium.observe.stages import Stage
from leniarium.observe.traces import Trace

A = TypeVar("A")
B = TypeVar("B")

_HELD = 24  # frames that a test keeps on the device while it waits, on average


class DeviceStage(Stage):
    """Its methods may be called only by a test that `run` runs."""

    def __init__(self, device: Device) -> None:
        self._device = device

    def run(self, test: Callable[[A], B], items: Iterable[A], size: int) -> list[B]:
        """`test` of each item, with as many at once as worlds of about `size` leave room for."""
        most = room_on(self._device.place) // (4 * _HELD * size**2)
        return in_batches(lambda batch: in_lockstep(test, batch), list(items), most)

    def start(self, rule: Rule, cells: Cells, size: int, limit: int) -> Window:
        check_fit(cells, size)
        return self.create(tabulate(rule, size), cells, size, limit)

    def create(self, table: Table, cells: Cells, size: int, limit: int) -> Window:
        return Window(self._device, table, cells, size, limit)

    def trace(self, footage: Any, gap: float) -> Trace:
        return trace(footage, gap)

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> Iterable[B]:
        """All at once: a device does a few more worlds in the same time, and a second pass takes twice it."""
        return side_by_side(function, items)

    def aside(self, job: Callable[[], B]) -> B:
        return on_a_core(job)
