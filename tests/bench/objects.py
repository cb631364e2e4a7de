#!/usr/bin/env python3
"""Time `dovetail object profile` beside DuckDB's SUMMARIZE of the same join of three CSV files.

usage: objects.py BINARY [--runs N] [--seed N] [--scale F]

Both run as whole processes, ours as the client of a daemon that has crawled the files. Cold is with
an empty staging cache. Each figure is the median of interleaved runs.
"""

import argparse
import json
import statistics
import sys

from harness import peak_mib, serving
from speed import generate, run

TABLES = {
    "star/sales.csv": (
        """SELECT i+1 sale_id, 1+r(i,1,200000) customer_id, 1+r(i,2,20000) product_id,
        DATE '2020-01-01'+r(i,3,2000)::INT sold_on, 1+r(i,4,20) quantity,
        (r(i,5,100000)/100)::DECIMAL(9,2) price, (['web','shop','phone'])[1+r(i,6,3)] channel""",
        5_000_000,
    ),
    "star/customers.csv": (
        """SELECT i+1 customer_id, w(i,1)||' '||w(i,2) AS name, w(i,3)||i||'@example.org' email,
        w(i,4) city, DATE '2010-01-01'+r(i,5,3000)::INT joined_on""",
        200_000,
    ),
    "star/products.csv": (
        """SELECT i+1 product_id, concat_ws(' ',w(i,6),w(i,7),w(i,8)) title, w(i,9) category,
        (r(i,10,50000)/100)::DECIMAL(9,2) AS cost""",
        20_000,
    ),
}

JOIN = """SUMMARIZE FROM '{0}/sales.csv' s
JOIN '{0}/customers.csv' c ON s.customer_id = c.customer_id
JOIN '{0}/products.csv' p ON s.product_id = p.product_id"""


def measure(binary, folder, daemon, runs):
    daemon.cli(
        *("object", "create", "x"),
        *("--join", "sales.customer_id=customers.customer_id"),
        *("--join", "sales.product_id=products.product_id"),
    )
    ours = [binary, "object", "profile", "x", "--state", daemon.state, "--format", "json"]
    peer = [
        sys.executable,
        "-c",
        "import duckdb,sys; print(duckdb.sql(sys.argv[1]).fetchall()[0][10])",
        JOIN.format(folder),
    ]
    rounds = []
    for _ in range(runs):
        for file in daemon.state.glob(".cache/cache/*"):
            file.unlink()
        rounds.append({"cold": run(ours), "warm": run(ours), "duckdb": run(peer)})
    if json.loads(rounds[0]["cold"][2])["rows"] != int(rounds[0]["duckdb"][2].split()[-1]):
        sys.exit("the row counts differ")
    return {who: statistics.median(each[who][0] for each in rounds) for who in rounds[0]}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0)
    args = parser.parse_args()
    (folder,) = {generate(name, args.seed, args.scale, TABLES).parent for name in TABLES}
    with serving(args.binary, folder) as daemon:
        wall = measure(args.binary, folder, daemon, args.runs)
        peak = peak_mib(daemon)
    print(
        ", ".join(f"{who} {seconds:.2f} s" for who, seconds in wall.items()),
        f"; daemon {peak} MiB",
    )
    print(
        "times DuckDB:",
        ", ".join(f"{who} {wall['duckdb'] / wall[who]:.1f}" for who in ("cold", "warm")),
    )


if __name__ == "__main__":
    main()
