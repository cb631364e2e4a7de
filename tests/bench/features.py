#!/usr/bin/env python3
"""Time each feature through the CLI and over HTTP, on the demo data and on many small tables.

usage: features.py BINARY [TABLES]
"""

import sys
import time

from harness import DEMO, scratch_folder, seconds, serving
from inference import generate


def best_ms(work, *arguments):
    return 1000 * min(seconds(work, *arguments) for _ in range(3))


def requests_for(child, parent):
    def tool(name, **arguments):
        return (
            "POST",
            "/mcp",
            {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": name, "arguments": arguments},
            },
        )

    paths = [
        "/resources",
        "/search?q=id",
        "/facets",
        "/joins",
        "/suggestions",
        "/findings",
        "/curation",
    ]
    paths += [
        f"/resources/{child}/{part}"
        for part in ("profile", "joins", "sample", f"paths?to={parent}")
    ]
    paths += [
        f"/export?format={each}" for each in ("mermaid", "dbml", "dbt", "datapackage", "odcs")
    ]
    return [
        *(("GET", path, None) for path in paths),
        ("POST", f"/resources/{child}/query", {}),
        ("PATCH", f"/resources/{child}", {"description": "Some words"}),
        tool("search", query="id"),
        tool("describe", resource=child),
        tool("write_sql", resources=[child, parent]),
    ]


def time_features(binary, data):
    start = time.perf_counter()
    with serving(binary, data) as daemon, scratch_folder() as scratch:
        print(f"{data.name}: ready in {time.perf_counter() - start:.1f} s")
        join = daemon.get("/joins?limit=1")["items"][0]
        child, parent = join["from"]["resource_id"], join["to"]["resource_id"]
        for method, path, body in requests_for(child, parent):
            assert daemon.request(method, path, body).status == 200, path
            name = (body or {}).get("params", {}).get("name", "")
            print(f"{best_ms(daemon.request, method, path, body):9.1f} ms  {method} {path} {name}")
        daemon.cli("object", "create", "Pair", "--connect", f"{child},{parent}")
        daemon.cli("curation", "export", "--output", scratch / "curation.yaml")
        for command in [
            "resource list",
            f"resource profile {child}",
            "object sql Pair",
            "object export Pair",
            "export dbml",
            f"curation import {scratch}/curation.yaml",
            f"job run crawl --source {data.name}",
        ]:
            print(f"{best_ms(daemon.cli, *command.split()):9.1f} ms  dovetail {command}")


if __name__ == "__main__":
    time_features(sys.argv[1], DEMO)
    with scratch_folder() as folder:
        (folder / "many").mkdir()
        generate(folder / "many", int(sys.argv[2]) if sys.argv[2:] else 10_000)
        time_features(sys.argv[1], folder / "many")
