import pytest

from leniarium.analysis.novelty import judge


@pytest.mark.parametrize(
    ("species", "sighting", "verdict", "words"),
    [
        (("Orbium", 0.4), ("first", 0.1), "known", "Orbium"),
        (("Orbium", 3.0), ("first", 0.9), "seen", "first"),
        (("Orbium", 1.2), None, "close", "Orbium"),
        (("Orbium", 3.0), ("first", 1.2), "close", "first"),
        (("Orbium", 3.0), ("first", 3.0), "new", "elsewhere"),
        (None, ("first", 0.5), "seen", "catalogue is absent"),
        (None, ("first", 3.0), "unknown", "catalogue is absent"),
        (None, None, "unknown", "catalogue is absent"),
    ],
)
def test_the_verdict_claims_only_what_was_checked(species, sighting, verdict, words):
    found, message = judge(species, sighting)
    assert found == verdict
    assert words in message
