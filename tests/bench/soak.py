#!/usr/bin/env python3
"""Crawl, query and edit for a while, and fail if the daemon's memory or its open files grow.

usage: soak.py BINARY [MINUTES]
"""

import itertools
import shutil
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import DEMO, scratch_folder, serving, status_of

PAUSE = 0.1  # Between the rounds of each kind of work.


def crawl(daemon, data, ids, turn):
    rows = "".join(f"{n},C-{n % 80 + 1:04},{n * turn}.5\n" for n in range(20_000))
    (data / "feed.csv").write_text("id,customer_id,amount\n" + rows)
    (data / "events.jsonl").write_text(f'{{"turn": {turn}, "parts": [{{"n": 1}}]}}\n' * 100)
    daemon.cli("job", "run", "crawl", "--source", "data")


def query(daemon, data, ids, turn):
    daemon.post(
        f"/resources/{ids['order_lines']}/query",
        filter=f"quantity > {turn % 5}",
        group_by=["product"],
        measures=["sum(unit_price)"],
    )
    assert (
        daemon.request("POST", f"/resources/{ids['orders']}/query", {"filter": "("}).status == 400
    )
    for path in (
        f"/search?q=order{turn}",
        "/joins",
        "/export?format=dbt",
        "/curation",
        f"/resources/{ids['orders']}/rows?format=xlsx",
    ):
        answer = daemon.request("GET", path)
        assert answer.status == 200, (path, answer.json)
    # A client that leaves in the middle of a download.
    connection = daemon.connect()
    connection.request(
        "GET",
        f"/api/v1/resources/{ids['orders']}/rows",
        None,
        {"Authorization": f"Bearer {daemon.token}"},
    )
    connection.close()


def edit(daemon, data, ids, turn):
    daemon.cli("resource", "describe", "orders", f"Turn {turn}")
    daemon.cli("object", "create", f"Pair{turn}", "--connect", "projects,employees")
    daemon.cli("object", "delete", f"Pair{turn}")
    daemon.cli("view", "create", f"some{turn}", "--from", "skills", "--stored")
    daemon.cli("view", "delete", f"some{turn}")
    daemon.request("PUT", "/roles/reader", {"read_level": ["NATIVE", "METADATA"][turn % 2]})


def repeat(work, end, *arguments):
    for turn in itertools.count(1):
        work(*arguments, turn)
        time.sleep(PAUSE)
        if time.monotonic() > end:
            return turn


def usage_of(daemon):
    """Resident MiB, open files and threads."""
    status = status_of(daemon)
    files = list(Path(f"/proc/{daemon.process.pid}/fd").iterdir())
    return status["VmRSS"] / 1024, len(files), status["Threads"]


def soak(daemon, data, seconds):
    ids = {name: each["id"] for name, each in daemon.resources().items()}
    daemon.post("/roles", name="reader")
    end, samples = time.monotonic() + seconds, []
    with ThreadPoolExecutor() as pool:
        workers = [
            pool.submit(repeat, work, end, daemon, data, ids) for work in (crawl, query, edit)
        ]
        while not any(worker.done() for worker in workers):
            samples.append(usage_of(daemon))
            time.sleep(0.25)
        print("rounds of crawls, queries and edits:", [worker.result() for worker in workers])
    size = len(samples) // 5
    fifths = [
        [statistics.median(each) for each in zip(*samples[n * size : (n + 1) * size], strict=True)]
        for n in range(5)
    ]
    for memory, files, threads in fifths:
        print(f"{memory:.0f} MiB, {files:.0f} open files, {threads:.0f} threads")
    # The first fifth warms up.
    assert fifths[-1][0] < 1.1 * fifths[1][0], "memory grows"
    assert fifths[-1][1] < fifths[1][1] + 8, "open files grow"


if __name__ == "__main__":
    with scratch_folder() as folder:
        copy = shutil.copytree(DEMO, folder / "data")
        with serving(sys.argv[1], copy) as running:
            soak(running, copy, 60 * float(sys.argv[2] if sys.argv[2:] else 15))
