"""`leniarium warm`."""


def warm() -> None:
    """Compile the engine for this machine now, so that the first run starts at once."""
    from rich.console import Console

    with Console(stderr=True).status("Preparing the engine"):
        from leniarium.search.evaluation import warm_up

        warm_up()
