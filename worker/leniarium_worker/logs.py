"""Our own news, and other libraries' warnings."""

import logging


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", level=logging.WARNING)
    for name in ("leniarium", "leniarium_worker"):
        logging.getLogger(name).setLevel(logging.INFO)
    for handler in logging.getLogger().handlers:
        handler.addFilter(_shorten_outages)


def _shorten_outages(record: logging.LogRecord) -> bool:
    """Celery logs a page of traceback for each lost connection, which it then mends by itself."""
    if record.exc_info and type(record.exc_info[1]).__module__.startswith("redis."):
        record.exc_info = None
    return True
