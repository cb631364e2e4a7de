"""What the benchmarks share: a daemon to ask, and a stopwatch."""

import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import conftest

DEMO = conftest.DEMO


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@contextmanager
def serving(binary, *paths, state=None):
    """A daemon that has crawled the paths."""
    conftest.BINARY = binary
    with scratch_folder() as scratch:
        daemon = conftest.Daemon(paths, state or scratch / "state", scratch / "log")
        try:
            yield daemon.settle()
        finally:
            daemon.stop()


def status_of(daemon):
    """The kernel's figures for its process. Sizes are in KiB."""
    text = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return {name: int(figure) for name, figure in re.findall(r"(\w+):\s*(\d+)", text)}


def peak_mib(daemon):
    return status_of(daemon)["VmHWM"] >> 10


def seconds(work, *arguments, **named):
    start = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - start
