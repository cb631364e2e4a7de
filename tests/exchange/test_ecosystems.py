"""Gives each export to the tool of its own ecosystem."""

import csv
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from conftest import DEMO, PATIENCE

HERE = Path(__file__).parent
OFFLINE = {
    "DO_NOT_TRACK": "1",
    "REDOCLY_TELEMETRY": "off",
    "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
}
ODD_TABLE = 'it\'s "odd" {{ x }} %% direction TB'
ODD_COLUMNS = [
    "PK",
    "2nd",
    "a b",
    "a-b",
    "größe",
    "x~y~z",
    'say "hi"',
    "{{ 1 / 0 }}",
    "back\\slash",
    "yes",
    "null",
]
ODD_TEXT = "It's \"so\": {{ 1 / 0 }} {% raw %} ''' \\n #1\nand <b>more</b>"


def run(*command, text=None, **more):
    environment = {**os.environ, **OFFLINE, **more}
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, env=environment, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def node(tool, text):
    return json.loads(run("node", HERE / "tools.mjs", tool, text=text))


@pytest.fixture
def lake(tmp_path):
    folder = shutil.copytree(DEMO, tmp_path / "lake")
    with (folder / f"{ODD_TABLE}.csv").open("w", newline="") as file:
        rows = [[f"C-{n + 1:04}", *range(n, n + len(ODD_COLUMNS))] for n in range(30)]
        csv.writer(file).writerows([["customer_id", *ODD_COLUMNS], *rows])
    (folder / "sub").mkdir()
    (folder / "sub/Typed.csv").write_text(
        "Prices\nitem;price;sold;stock;day\nsaw;1.234,50;Yes;NA;31/01/2024\naxe;7,25;no;4;01/02/2024\nadze;8,00;no;5;02/02/2024\n"
    )
    (folder / "nested.json").write_text(
        '[{"id": 1, "parts": [{"n": 1}]}, {"id": 2, "parts": [{"n": 2}]}]'
    )
    return folder


@pytest.fixture
def daemon(serve, lake):
    daemon = serve(lake).settle()
    daemon.cli("resource", "describe", ODD_TABLE, ODD_TEXT)
    daemon.cli("resource", "column", ODD_TABLE, "a b", "--description", ODD_TEXT)
    daemon.cli(
        "object",
        "create",
        "Sales",
        "--connect",
        f"order_lines,customers,{daemon.resources()[ODD_TABLE]['id']}",
    )
    return daemon


def counts(daemon):
    keys = [each for each in daemon.get("/joins")["items"] if each["kind"] == "foreign_key"]
    assert len(keys) > 9
    return len(daemon.get("/resources?kind=table")["items"]), len(keys)


def test_mermaid(daemon):
    for subject, size in [
        (("--resource", "Sales"), (4, 3)),
        (("--source", "lake"), counts(daemon)),
    ]:
        text = daemon.cli("export", "mermaid", *subject)
        assert node("mermaid", text)["diagramType"] == "er"
        assert (text.count(" {\n"), text.count('" : "')) == size
        assert '"orders" {\n    integer order_id PK\n    text customer_id FK\n' in text
    with pytest.raises(AssertionError, match="(?i)pars"):
        node("mermaid", text.replace("_PK", "PK"))


def test_dbml(daemon):
    schema = node("dbml", daemon.cli("export", "dbml", "--source", "lake"))
    assert (len(schema["tables"]), len(schema["refs"])) == counts(daemon)
    odd = next(table for table in schema["tables"] if table["name"] == ODD_TABLE)
    assert [field["name"] for field in odd["fields"][1:]] == ODD_COLUMNS
    assert odd["note"] == odd["fields"][3]["note"] == ODD_TEXT
    ends = [
        [(end["tableName"], end["relation"]) for end in ref["endpoints"]] for ref in schema["refs"]
    ]
    assert [("orders", "*"), ("customers", "1")] in ends


def test_dbml_takes_keys_that_differ_only_in_order(serve, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.sqlite")) as database:
        database.executescript("""
            CREATE TABLE pairs (a, b, PRIMARY KEY (a, b), FOREIGN KEY (b, a) REFERENCES pairs (a, b));
            CREATE TABLE uses (a, b, FOREIGN KEY (a, b) REFERENCES pairs (a, b),
                               FOREIGN KEY (b, a) REFERENCES pairs (b, a));""")
    assert (
        len(node("dbml", serve(tmp_path / "a.sqlite").settle().cli("export", "dbml"))["refs"]) == 1
    )


def test_dbt(daemon, tmp_path):
    project = tmp_path / "project"
    (project / "models").mkdir(parents=True)
    (project / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (project / "profiles.yml").write_text(
        "shop: {target: t, outputs: {t: {type: offline, database: d, schema: s}}}"
    )
    daemon.cli("export", "dbt", "--source", "lake", "--output", project / "models/sources.yml")
    daemon.cli("export", "dbt", "--resource", "Sales", "--output", project / "models/sales.sql")
    dbt = Path(sys.executable).with_name("dbt")
    run(
        dbt,
        "--warn-error",
        "parse",
        "--project-dir",
        project,
        "--profiles-dir",
        project,
        PYTHONPATH=HERE / "adapter",
    )
    manifest = json.loads((project / "target/manifest.json").read_text())
    assert len(manifest["sources"]) == counts(daemon)[0]
    odd = next(each for each in manifest["sources"].values() if each["description"])
    assert (odd["description"], list(odd["columns"])[1:]) == (ODD_TEXT, ODD_COLUMNS)
    assert len(manifest["nodes"]["model.shop.sales"]["depends_on"]["nodes"]) == 4
    tests = [
        each["test_metadata"]["name"]
        for each in manifest["nodes"].values()
        if "test_metadata" in each
    ]
    assert (set(tests), tests.count("relationships")) == (
        {"unique", "not_null", "relationships"},
        counts(daemon)[1],
    )


def test_frictionless(daemon, lake):
    book = openpyxl.Workbook()
    for row in [["A title"], [], ["item", "count"], *([f"i{n}", n] for n in range(9))]:
        book.active.append(row)
    book.save(lake / "book.xlsx")
    book.active.move_range("A1:B12", cols=1)
    book.save(lake / "indented.xlsx")
    shutil.make_archive(lake / "packed", "zip", lake / "sub")
    rows = "".join(f"r{n},{n}\n" for n in range(9))
    for name, text in {
        "gaps": "a,b\n\n,\n" + rows + "z, \n\n",
        "unnamed": ",b\n" + rows,
        "twice": "b,b\n" + rows,
        "short": "a,b,c\n" + rows.replace("\n", ",x\n") + "z,1\n" + rows.replace("\n", ",y\n"),
        "long": "a,b\n" + rows + "z,1,2\n" + rows,
        "spaces": "a,b\n , \n" + rows,
        "day_2024-01": "a,b\n" + rows,
        "day_2024-02": "a;b\n" + rows.replace(",", ";").replace("r", "s"),
        "paged": ("a,b\n" + rows) * 2,
        "codes": "code\nX9\n" + "".join(f"{n}\n" for n in range(7000, 7400, 9)),
        "coded": "n,code\n" + "".join(f"r{n},{7000 + n % 40 * 9}\n" for n in range(90)),
    }.items():
        (lake / f"{name}.csv").write_text(text)
    daemon.crawl("lake")
    daemon.cli("export", "datapackage", "--source", "lake", "--output", lake / "datapackage.json")
    validate = (
        Path(sys.executable).with_name("frictionless"),
        "validate",
        "--json",
        lake / "datapackage.json",
    )
    report = json.loads(run(*validate))
    rows = {task["name"]: task["stats"].get("rows") for task in report["tasks"]}
    assert (len(rows), rows["orders"], rows["sub_typed"], rows["book_sheet"], rows["gaps"]) == (
        counts(daemon)[0],
        300,
        3,
        9,
        10,
    )
    with (lake / "order_lines.csv").open("a") as file:
        file.write("1,1,Orphan,1,1.00\n")
    with pytest.raises(AssertionError, match="foreign-key"):
        run(*validate)


@pytest.mark.parametrize(
    ("era", "version"), [("handshake", "2025-11-25"), ("stateless", "2026-07-28")]
)
def test_the_official_mcp_client(daemon, era, version):
    calls = {
        "search": {"query": "iban"},
        "describe": {"resource": "lake:orders"},
        "find_join_path": {"from": "order_lines", "to": "customers"},
        "write_sql": {"resources": ["order_lines", "customers"]},
    }
    asked = [
        {"name": name, "arguments": each}
        for name, each in [*calls.items(), ("describe", {"resource": "none"})]
    ]
    url = f"http://127.0.0.1:{daemon.port}/api/v1/mcp"
    answer = node(
        "mcp", json.dumps({"url": url, "token": daemon.token, "era": era, "calls": asked})
    )
    assert (answer["version"], [tool["name"] for tool in answer["tools"]]) == (version, list(calls))
    found, described, paths, sql = (each["structuredContent"] for each in answer["results"][:4])
    assert [each["name"] for each in found["resources"]] == ["employees"]
    assert described["rows"] == 300
    assert [join["to"]["name"] for join in paths["paths"][0]] == ["orders", "customers"]
    assert re.findall(r'JOIN "(\w+)"', sql["sql"]) == ["orders", "customers"]
    assert answer["results"][4]["isError"]


def test_the_openapi_linter(serve, tmp_path):
    (tmp_path / "openapi.json").write_bytes(serve().request("GET", "/openapi.json").data)
    report = run(
        HERE / "node_modules/.bin/redocly", "lint", "--format=json", tmp_path / "openapi.json"
    )
    assert {each["ruleId"] for each in json.loads(report)["problems"]} <= {"info-license"}
