"""Mixed rules, sorted into batches of worlds."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from leniarium.lenia.devices import Device
from leniarium.lenia.engines.cpu.world import tabulate
from leniarium.lenia.engines.device.laws import Layout, layout_of
from leniarium.lenia.engines.device.memory import by_group, in_batches, room_on
from leniarium.lenia.engines.device.worlds import Worlds, placed
from leniarium.lenia.pattern import Cells, Grid, Pattern
from leniarium.lenia.rule import Rule

B = TypeVar("B")


def over_worlds(
    work: Callable[[Worlds, Sequence[int]], Sequence[B]],
    starts: Sequence[tuple[Rule, Cells | Grid]],
    size: int,
    device: Device,
) -> list[B]:
    """A result for each start. `work` gets as many worlds as fit in memory, and their indices."""
    tables = [tabulate(rule, size) for rule, _ in starts]

    def run_layout(layout: Layout, group: list[int]) -> list[B]:
        def run(rows: Sequence[int]) -> Sequence[B]:
            cells = placed([starts[row][1] for row in rows], size, device.place)
            return work(Worlds([tables[row] for row in rows], cells, layout, device), rows)

        return in_batches(run, group, room_on(device.place) // layout.world_bytes)

    return by_group(run_layout, range(len(starts)), [layout_of(table, size) for table in tables])


def simulate_on(device: Device, patterns: Sequence[Pattern], steps: int, size: int) -> list[Cells]:
    def run(worlds: Worlds, _: Sequence[int]) -> list[Cells]:
        worlds.advance(steps)
        return list(worlds.cells.cpu().numpy())

    return over_worlds(run, [(pattern.rule, pattern.cells) for pattern in patterns], size, device)
