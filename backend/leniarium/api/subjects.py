"""Loading the individual that a request is about."""

from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.limits import MAX_ID
from leniarium.search.individual import Individual
from leniarium.store.database import Database
from leniarium.store.individuals import load_individuals
from leniarium.store.listing import missing


def load_subject(database: Database, individual_id: int) -> Individual:
    with database.snapshot() as session:
        found = load_individuals(session, [individual_id]) if 0 < individual_id <= MAX_ID else {}
    if not found:
        raise missing(individual_id)
    return found[individual_id]


def start_of(individual: Individual) -> Pattern:
    return Pattern(individual.rule, to_cells(individual.start))


def living(individual: Individual) -> Pattern:
    """Its grown body or, if it died, its start, so that there is something to watch."""
    return start_of(individual) if individual.category == "dead" else individual.pattern()
