#!/usr/bin/env python3
"""Time the daemon on a catalog of 100,000 resources, 2 million columns and 1,000 roles.

usage: catalog.py BINARY [--resources N]

The catalog is written straight into the store, since only its size matters here. It needs `wrk`.
"""

import argparse
import json
import math
import random
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing

from harness import scratch_folder, seconds, serving
from inference import name_of
from speed import WORDS

FOLDERS = 1000
COLUMNS = 20


class Client:
    """Keeps its connection, which would otherwise cost more than a request."""

    def __init__(self, daemon):
        self.daemon, self.last_used = daemon, -math.inf
        self.address = f"127.0.0.1:{daemon.port}"

    def timed(self, path, body=None):
        """The seconds that it took, and the answer."""
        # The daemon closes a connection that idles.
        if time.perf_counter() - self.last_used > 5:
            self.connection = self.daemon.connect()
        start = self.last_used = time.perf_counter()
        self.connection.request(
            "POST" if body else "GET",
            "/api/v1" + path,
            body and json.dumps(body),
            {"Authorization": f"Bearer {self.daemon.token}"},
        )
        response = self.connection.getresponse()
        data = response.read()
        assert response.status < 300, data
        return time.perf_counter() - start, data

    def post(self, path, **body):
        return json.loads(self.timed(path, body)[1])

    def user(self, name, roles):
        self.post("/users", name=name, roles=roles)
        return Client(self.daemon.with_token(self.post("/tokens", user=name)["token"]))


def fill(file, count):
    chance = random.Random(1)
    vocabulary = [a + b for a in WORDS for b in ["", *WORDS]]
    ids = sorted(chance.getrandbits(63) for _ in range(count))
    with closing(sqlite3.connect(file)) as store, store:
        for number, resource in enumerate(ids):
            name = f"team{number % FOLDERS:04}/{chance.choice(vocabulary)}_{chance.choice(WORDS)}_{number}"
            columns = [
                f"{word}_{chance.choice(['id', 'name', 'date', 'code'])}"
                for word in chance.sample(vocabulary, COLUMNS)
            ]
            store.execute(
                "INSERT INTO resources (id, source, locator, name, format, bytes, fingerprint, profiled_fingerprint) "
                "VALUES (?, 'lake', ?, ?, 'csv', ?, '1', '1')",
                (resource, name + ".csv", name, chance.randrange(10**9)),
            )
            store.executemany(
                "INSERT INTO columns VALUES (?, ?, ?, 'text')",
                [(resource, c, n) for n, c in enumerate(columns)],
            )
            if number % 7 == 0:
                store.execute(
                    "INSERT INTO suggested_tags VALUES (?, ?, 'email', 'medium', 0.9, '', 'profile')",
                    (resource, columns[0]),
                )
            words = [
                " _ ".join(
                    f"{n.replace('_', ' ').replace('/', ' ')} {n.replace('_', '')}" for n in names
                )
                for names in ([name], columns)
            ]
            store.execute(
                "INSERT INTO search (rowid, name, columns) VALUES (?, ?, ?)", (resource, *words)
            )
    return ids, vocabulary


def add_users(admin):
    for number in range(FOLDERS):
        admin.post("/folders", name=f"f{number}", source="lake", include=[f"team{number:04}/**"])
        place = [{"folder": f"f{number}"}]
        admin.post(
            "/roles",
            name=f"r{number}",
            scope=place,
            data=place,
            deny=[{"tag": "email"}] * (number == 0),
        )
    return {
        "administrator": admin,
        "the last folder alone": admin.user("few", [f"r{FOLDERS - 1}"]),
        "1,000 roles and a denial": admin.user("many", [f"r{number}" for number in range(FOLDERS)]),
    }


def time_lists(users):
    first = {name: user.timed("/resources")[0] for name, user in users.items()}
    rounds = [
        {name: user.timed("/resources")[0] for name, user in users.items()} for _ in range(300)
    ]
    medians = {name: statistics.median(each[name] for each in rounds) for name in users}
    for name, median in medians.items():
        print(
            f"list, {name}: {median * 1e3:.2f} ms, {median / medians['administrator']:.2f}x; the first {first[name] * 1e3:.0f} ms"
        )


def time_searches(users, vocabulary):
    chance = random.Random(2)
    texts = {
        chance.choice(
            [word, word[: chance.randrange(2, 7)], f"{word}+{chance.choice(WORDS)}", f"{word}Id"]
        )
        for word in vocabulary
    }
    for name, user in users.items():
        times = sorted(user.timed(f"/search?q={text}")[0] * 1e3 for text in texts)
        print(
            f"{len(times)} different searches, {name}: median {statistics.median(times):.1f} ms,"
            f" 95% within {times[len(times) * 95 // 100]:.1f} ms"
        )


LOOKUPS = """
ids = {}
for line in io.lines("%s") do ids[#ids + 1] = line end
request = function() return wrk.format("GET", ids[math.random(#ids)]) end
"""


def requests_per_second(folder, address, paths, token=""):
    (folder / "paths").write_text("\n".join(paths))
    (folder / "lookups.lua").write_text(LOOKUPS % (folder / "paths"))
    command = [
        "wrk",
        "-t1",
        "-c16",
        "-d8",
        "-H",
        f"Authorization: Bearer {token}",
        "-s",
        folder / "lookups.lua",
        f"http://{address}",
    ]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])


def time_lookups(folder, users, ids):
    """Ours gives a resource with its columns and tags, and Datasette one row."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "datasette", folder / "state/catalog.db", "-p", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as datasette:
        try:
            next(line for line in datasette.stderr if b"running on" in line)
            peer = requests_per_second(
                folder, f"127.0.0.1:{port}", [f"/catalog/resources/{each}.json" for each in ids]
            )
        finally:
            datasette.terminate()
    open_to_all = [
        f"/api/v1/resources/{each:016x}" for number, each in enumerate(ids) if number % 7
    ]
    for name in "administrator", "1,000 roles and a denial":
        ours = requests_per_second(
            folder, users[name].address, open_to_all, users[name].daemon.token
        )
        print(f"lookups, {name}: {ours:.0f} a second, {ours / peer:.1f}x Datasette's {peer:.0f}")


def time_recrawl(binary, folder):
    chance = random.Random(3)
    for number in range(10_000):
        name = name_of(number)
        rows = "".join(f"{n},{chance.choice(WORDS)},{chance.randrange(9999)}\n" for n in range(100))
        (folder / f"lake/{name}.csv").write_text(f"id,word,{name}_size\n{rows}")
    with serving(binary) as daemon:
        first = seconds(daemon.cli, "source", "add", folder / "lake")
        again = seconds(daemon.cli, "source", "crawl", "lake")
        assert daemon.get("/facets")["total"] == 10_000
    print(f"10,000 files: {first:.2f} s, and unchanged {again:.2f} s, 1/{first / again:.0f}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--resources", type=int, default=100_000)
    args = parser.parse_args()
    with scratch_folder() as folder:
        state, lake = folder / "state", folder / "lake"
        lake.mkdir()
        subprocess.run(
            [args.binary, "scan", lake, "--state", state], stdout=subprocess.DEVNULL, check=True
        )
        ids, vocabulary = fill(state / "catalog.db", args.resources)
        with serving(args.binary, state=state) as daemon:
            users = add_users(Client(daemon))
            time_lists(users)
            time_searches(users, vocabulary)
            time_lookups(folder, users, ids)
        time_recrawl(args.binary, folder)


if __name__ == "__main__":
    main()
