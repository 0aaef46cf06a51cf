import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from support.runs import change, count, made_up, plain

from leniarium.store.individuals import add_individuals, encode, load_individuals
from leniarium.store.models import StoredGrid


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    grid=arrays(np.uint8, array_shapes(min_dims=3, max_dims=3, min_side=0, max_side=9)),
    fitness=st.floats(allow_nan=False, allow_infinity=False),
    verified=st.booleans(),
)
def test_an_individual_reads_back_exactly(database, grid, fitness, verified):
    unverified = {} if verified else {"behaviour": None, "fingerprint": None, "rejection": "it spread"}
    individual = made_up(3, parents=(-1, 2), body=grid, fitness=fitness, **unverified)
    ids = change(database, add_individuals, [encode(individual)])
    with database.read() as session:
        assert plain(load_individuals(session, ids)[ids[0]]) == plain(individual)


def test_ids_come_back_in_the_order_of_the_individuals(database):
    ids = change(database, add_individuals, [encode(made_up(key)) for key in range(1200)])
    with database.read() as session:
        assert [one.key for one in load_individuals(session, ids).values()] == list(range(1200))


def test_equal_grids_are_stored_once_and_equal_bytes_in_another_shape_are_not(database):
    grid = np.arange(12, dtype=np.uint8).reshape(1, 3, 4)
    for key in range(3):
        change(database, add_individuals, [encode(made_up(key, start=grid, body=grid.reshape(1, 4, 3)))])
    assert count(database, StoredGrid) == 2


def test_a_fingerprint_that_is_not_finite_is_refused():
    with pytest.raises(FloatingPointError, match="not finite"):
        encode(made_up(1, fingerprint=np.array([np.nan], np.float32)))
