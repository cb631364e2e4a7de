#!/usr/bin/env python3
"""Time `dovetail scan` on real servers.

usage: databases.py BINARY [table] [crawl] [tpch]

table: 5 million rows in PostgreSQL, beside SQL aggregates for the same figures in that server.
crawl: 5,000 small tables in PostgreSQL.
tpch: Trino's tpch.sf1, checked against SQL, with the bytes that reach us.
"""

import json
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / part) for part in (".", "databases")]

import servers
import test_trino
from gateway import Gateway
from harness import scratch_folder
from tables import by_name, edges

ORDERS = """CREATE TABLE orders AS SELECT n::bigint order_id, (random() * 200000)::int customer_id,
    date '2020-01-01' + (random() * 2000)::int sold_on, (random() * 1000)::numeric(9, 2) total,
    (ARRAY['web', 'shop', 'phone'])[1 + n % 3] channel, 'user' || n % 200000 || '@example.org' email,
    timestamp '2020-01-01' + random() * interval '2000 days' shipped_at, random() weight
    FROM generate_series(1, 5000000) n; VACUUM ANALYZE"""
NUMBERS = ["order_id", "customer_id", "total", "weight"]
DATES = ["sold_on", "shipped_at"]
TEXTS = ["channel", "email"]
TPCH_BYTES = 1.1e9  # As text files.


def aggregates():
    figures = [
        f"count({c}), count(DISTINCT {c}), min({c}), max({c})" for c in NUMBERS + DATES + TEXTS
    ]
    figures += [f"sum({c}), stddev({c})" for c in NUMBERS]
    figures += [f"min(length({c})), max(length({c})), avg(length({c}))" for c in TEXTS]
    figures += [
        f"percentile_disc(ARRAY[.25, .5, .75]) WITHIN GROUP (ORDER BY {c})" for c in NUMBERS + DATES
    ]
    tops = [
        f"SELECT {c}, count(*) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 10"
        for c in NUMBERS + DATES + TEXTS
    ]
    return ";".join([f"SELECT {', '.join(figures)} FROM orders", *tops])


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def scan(url):
    return json.loads(subprocess.check_output([sys.argv[1], "scan", url, "--format", "json"]))


def table(server):
    server.run(ORDERS)
    runs = [(timed(scan, server.url())[1], timed(server.run, aggregates())[1]) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    print(f"5 million rows: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f} times as fast")


def crawl(server):
    create = "CREATE TABLE t{0} AS SELECT n id, n % 7 kind, md5(n || '{0}') label FROM generate_series(1, 100) n;"
    server.run("\n".join(map(create.format, range(5000))))
    report, seconds = timed(scan, server.url())
    print(f"{len(report['resources'])} tables: {seconds:.1f} s")


def tpch(server):
    with Gateway(server.port, drops=["Accept-Encoding"]) as gateway:
        report, seconds = timed(scan, f"trino://test@{gateway.address}/tpch/sf1")
    print(f"tpch.sf1: {seconds:.0f} s, {gateway.bytes} bytes, {gateway.bytes / TPCH_BYTES:.2%}")
    found = edges(report["joins"])
    print(
        "missed:",
        test_trino.FOREIGN_KEYS - found,
        "also:",
        found - test_trino.FOREIGN_KEYS,
        flush=True,
    )
    for each in by_name(report["resources"]).values():
        test_trino.assert_agrees_with_sql(server, each)
    print("the profile agrees with SQL")


if __name__ == "__main__":
    servers.Trino.compiler = "-XX:+TieredCompilation"
    for name in sys.argv[2:] or ["table", "crawl", "tpch"]:
        kind = servers.Trino if name == "tpch" else servers.Postgres
        with scratch_folder() as folder, closing(kind(folder)) as running:
            globals()[name](running)
