"""Schemathesis against every route. `--hypothesis-profile thorough` makes it a long run."""

from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from support.studies import TINY_STUDY

import leniarium

EXAMPLES = settings().max_examples // 12


@pytest.fixture
def small_catalogue(tmp_path, monkeypatch, species):
    leniarium.write_patterns(tmp_path / "animals.json", species)
    monkeypatch.setenv("LENIARIUM_CATALOGUE", str(tmp_path / "animals.json"))


@pytest.mark.usefixtures("small_catalogue")
def test_no_request_gives_a_server_error(site, animals, corpse):
    run_id, ids = site.run_of([*animals, corpse])
    site.post(f"/runs/{run_id}/cancel")  # or its event stream would never end
    study_id = site.post("/studies", json=TINY_STUDY).json()["id"]
    real = {"run_id": run_id, "study_id": study_id, "individual_id": ids[0], "index": 0}
    schema = schemathesis.openapi.from_url(f"{site.origin}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    # Reads first, while the run and its individuals are there and it stands still.
    operations.sort(key=lambda operation: ["get", "put", "patch", "post", "delete"].index(operation.method))
    assert len(operations) > 50

    for operation in operations:
        for mode in GenerationMode:
            fuzz(operation, mode, real)


def fuzz(operation, mode, real):
    @given(operation.as_strategy(generation_mode=mode))
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def attempt(case):
        if mode is GenerationMode.POSITIVE:
            case.path_parameters = {
                name: real.get(name, value) for name, value in case.path_parameters.items()
            }
        case.call_and_validate(checks=[not_a_server_error], timeout=300)

    with suppress(Unsatisfiable):  # a route that takes nothing has no bad input
        attempt()
