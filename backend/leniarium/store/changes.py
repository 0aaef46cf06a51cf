"""The net effect of a slice's reports."""

from dataclasses import dataclass, field

from leniarium.search.individual import Individual
from leniarium.search.report import Placement, Report
from leniarium.store.studies.surveys import Survey

REJECTED_PER_SLICE = 32


@dataclass
class Changes:
    kept: dict[int, Individual] = field(default_factory=dict)
    placed: dict[int, Placement] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    rejected: list[Individual] = field(default_factory=list)
    rebuilt: bool = False
    rounds: int = 0
    seconds: float = 0.0
    survey: Survey | None = None
    """For a run of a study."""

    def add(self, report: Report) -> None:
        self.kept.update((individual.key, individual) for individual in report.kept)
        self.placed.update(report.placed)
        self.removed.difference_update(report.placed)
        for key in report.removed:
            self.placed.pop(key, None)
            self.removed.add(key)
        self.rejected = [*self.rejected, *report.rejected][-REJECTED_PER_SLICE:]
        self.rebuilt |= report.rebuilt
        self.rounds += 1

    def worth_storing(self) -> list[Individual]:
        """New elites and their ancestors, by key. Nobody ever saw the others that came and went."""
        needed = set(self.placed)
        for key in sorted(self.kept, reverse=True):  # a child's key is above its parents'
            if key in needed:
                needed.update(self.kept[key].parents)
        return [self.kept[key] for key in sorted(needed & self.kept.keys())]
