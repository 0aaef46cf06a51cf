"""A worker of `leniarium serve`. It yields the processor to the API, and does not outlive it."""

import os
import signal
import sys
import threading


def stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # the pipe closes however the parent ends, `kill -9` included
    signal.raise_signal(signal.SIGTERM)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback for a Ctrl-C during the imports
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=stop_with_parent, daemon=True).start()

    from leniarium.config import load_config
    from leniarium_worker.logs import log_to_stderr
    from leniarium_worker.process import run_worker

    log_to_stderr()
    run_worker(load_config(), sys.argv[1])


if __name__ == "__main__":
    main()
