#!/usr/bin/env python3
"""Time queries over HTTP beside DuckDB on the CSV itself, then exports, then dimensions.

usage: queries.py BINARY
"""

import shutil
import statistics
import sys

import duckdb
from harness import peak_mib, scratch_folder, seconds, serving
from speed import generate

QUERIES = [
    (
        {"filter": "price > 90000 and carrier = 'AIR'"},
        "FROM {} WHERE price > 90000 AND carrier = 'AIR' LIMIT 5000",
    ),
    (
        {"group_by": ["month(shipped)"], "measures": ["sum(price)"]},
        "SELECT date_trunc('month', shipped), sum(price) FROM {} GROUP BY 1",
    ),
    (
        {"group_by": ["depot", "flag"], "measures": ["avg(quantity)"], "filter": "tax > 0.02"},
        "SELECT depot, flag, avg(quantity) FROM {} WHERE tax > 0.02 GROUP BY ALL",
    ),
    ({"order_by": ["price desc"], "limit": 100}, "FROM {} ORDER BY price DESC LIMIT 100"),
    ({"measures": ["count(distinct part_id)"]}, "SELECT count(DISTINCT part_id) FROM {}"),
    (
        {"filter": "remark like '%glen hill%'", "measures": ["count(*)"]},
        "SELECT count(*) FROM {} WHERE remark LIKE '%glen hill%'",
    ),
]


def queries(daemon, file):
    path = f"/resources/{daemon.resources()['orders']['id']}/query"
    print(f"the first query: {seconds(daemon.post, path, limit=1):.2f} s")
    for query, sql in QUERIES:
        runs = [
            (
                seconds(daemon.post, path, **query),
                seconds(lambda sql=sql: duckdb.sql(sql.format(f"'{file}'")).fetchall()),
            )
            for _ in range(3)
        ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        print(f"{ours:.3f} s against {theirs:.2f} s, {theirs / ours:.1f}x: {query}")


def exports(daemon, folder):
    for name, limit in ("csv", 0), ("parquet", 0), ("xlsx", 200_000):
        taken = seconds(
            daemon.cli, "query", "orders", "--limit", limit, "--output", folder / f"out.{name}"
        )
        print(f"export as {name}: {taken:.1f} s, and the daemon's peak is {peak_mib(daemon)} MiB")


def dimensions(daemon):
    for name in "small", "large":
        columns = ["--child", "node", "--parent", "above", "--value", "amount"]
        load = seconds(daemon.cli, "dimension", "create", name, "--from", name, *columns)
        roll = seconds(
            daemon.cli,
            "dimension",
            "members",
            name,
            "--relation",
            "children",
            "--key",
            "node",
            "--measure",
            "sum(amount)",
        )
        print(f"{name} dimension: loaded in {load:.2f} s, rolled up in {roll:.2f} s")


if __name__ == "__main__":
    with scratch_folder() as folder:
        (folder / "data").mkdir()
        shutil.copy(generate("orders.csv", 1, 1.0), folder / "data")
        for table, count in {"small": 100_000, "large": 1_000_000}.items():
            duckdb.sql(
                f"SELECT range node, range // 7 above, range % 100 amount FROM range({count})"
            ).to_csv(f"{folder}/data/{table}.csv")
        with serving(sys.argv[1], folder / "data") as running:
            queries(running, folder / "data/orders.csv")
            exports(running, folder)
            dimensions(running)
