"""Our own news, and other libraries' warnings."""

import logging


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", level=logging.WARNING)
    for name in ("leniarium", "leniarium_worker"):
        logging.getLogger(name).setLevel(logging.INFO)
