"""What every test shares: the outside data, the process fixtures, and the rule that CI skips nothing."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

TESTS = Path(__file__).parent
SHARED_DATA = TESTS.parent.parent / "shared" / "data"

# Each module of tests/support is a plugin, so that its fixtures reach every test.
pytest_plugins = [f"support.{path.stem}" for path in sorted((TESTS / "support").glob("[!_]*.py"))]

settings.register_profile(
    "quick", derandomize=True, max_examples=50, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")

# A developer's own settings must not point a test at their data, and no test may download the catalogue.
for name in ("DATA_DIR", "DATABASE_URL", "BROKER_URL", "TOKEN"):
    os.environ.pop(f"LENIARIUM_{name}", None)
os.environ["LENIARIUM_CATALOGUE"] = str(SHARED_DATA / "chan" / "animals.json")
os.environ["OMP_WAIT_POLICY"] = (
    "PASSIVE"  # tests share the cores, and a thread that spins holds the others up
)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of Chan's patterns and reference trajectories, which lies beside the repository."""
    if not SHARED_DATA.is_dir():
        pytest.skip(f"the outside data is not at {SHARED_DATA}")
    return SHARED_DATA


def fail_if_skipped_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI. {report.longrepr[-1]}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if not item.get_closest_marker("gpu"):
        fail_if_skipped_in_ci(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    fail_if_skipped_in_ci(report)
    return report
