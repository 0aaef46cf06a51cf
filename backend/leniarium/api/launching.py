"""From a preset and its overrides to a queued run."""

from collections.abc import Sequence

from leniarium.api.dashboards import describe_runs
from leniarium.api.schemas.runs import CheckedSettings, Run, RunOptions
from leniarium.api.services import Services
from leniarium.lenia.cores import count_cores
from leniarium.search.settings import Settings
from leniarium.store.lifecycle import create_run
from leniarium.store.workers import live_workers


def available_cores(services: Services) -> int:
    """Workers on one host share its cores."""
    with services.database.read() as session:
        by_host = {
            worker.host: worker.cores for worker in sorted(live_workers(session), key=lambda w: w.cores)
        }
    return sum(by_host.values()) or count_cores()


def checked(settings: Settings, cores: int) -> CheckedSettings:
    return CheckedSettings(
        settings=settings.model_dump(mode="json"),
        needs_catalogue=settings.needs_catalogue,
        estimate_seconds=settings.estimate_seconds(cores),
        cores=cores,
    )


def launch(
    services: Services,
    preset: str,
    settings: Settings,
    options: RunOptions,
    founders: Sequence[int],
    original: int | None = None,
) -> Run:
    if settings.needs_catalogue:
        services.collections.patterns("catalogue")
    with services.database.write() as session:
        run = create_run(
            session,
            settings,
            preset=preset,
            seed=options.seed,
            name=options.name,
            founders=founders,
            original=original,
        )
        described = describe_runs(session, [run])[0]
    services.broker.wake(run.id, run.seq)
    return described
