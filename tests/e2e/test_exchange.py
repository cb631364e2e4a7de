"""Exports, imported descriptions, the HTML report and MCP."""

import json
import re
import shutil

import duckdb
import pytest
import yaml
from conftest import DEMO

PEOPLE = "Id,Name\n" + "".join(f"{n},n{n}\n" for n in range(1, 30))
PETS = "pet,keeper\n" + "".join(f"p{n},{n % 3 + 1}\n" for n in range(9))
PACKAGE = {
    "resources": [
        {
            "name": "folk",
            "path": "./people.csv",
            "description": "Who we know",
            "schema": {"fields": [{"name": "Name", "title": "As written"}], "primaryKey": "Id"},
        },
        {
            "name": "pets",
            "path": ["pets.csv"],
            "schema": {
                "foreignKeys": [
                    {"fields": "keeper", "reference": {"resource": "folk", "fields": ["Id"]}}
                ]
            },
        },
        {"name": "elsewhere", "path": "../../people.csv", "description": "Not ours"},
    ]
}
PROPERTIES = """
about: &about {description: Who we know}
sources:
  - name: home
    tables:
      - name: People
        <<: *about
        columns: [{name: id, data_tests: [unique]}, {name: name, description: As written}]
seeds:
  - name: pets
    description: "{{ doc('pets') }}"
    columns:
      - name: KEEPER
        tests: [relationships: {to: "source('home', 'People')", field: id}]
"""


@pytest.mark.parametrize(
    ("file", "text"),
    [("in/datapackage.json", "\ufeff" + json.dumps(PACKAGE)), ("models/schema.yml", PROPERTIES)],
)
def test_descriptions_and_keys_are_imported(serve, folder, file, text):
    data = folder({"in/people.csv": PEOPLE, "in/pets.csv": PETS, file: text})
    daemon = serve(data).settle()
    assert list(daemon.resources()) == ["in/people", "in/pets"]
    people = daemon.cli_json("resource", "show", "people")
    assert (people["description"], people["columns"][1]["description"]) == (
        "Who we know",
        "As written",
    )
    assert people["declared_keys"][0][0].lower() == "id"
    assert "source_comment" not in daemon.resources()["in/pets"]
    assert [each["name"] for each in daemon.get("/search?q=written")["items"]] == ["in/people"]
    [join] = daemon.get("/joins")["items"]
    assert (join["origin"], join["from"]["columns"], join["to"]["columns"]) == (
        "declared",
        ["keeper"],
        ["Id"],
    )
    (data / file).unlink()
    daemon.crawl()
    assert "source_comment" not in daemon.resources()["in/people"]
    assert "declared" not in json.dumps(daemon.get("/joins"))


BOMB = "sources: &a0 [x, x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50))


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("datapackage.json", '{"resources": [', "not well-formed"),
        ("a.yml", "sources:\n  - [", "line 2"),
        ("a.yml", BOMB, "aliases"),
        ("a.yml", "sources: &a [*a]", "aliases"),
        ("a.yml", "sources: " + "[" * 100_000, "line 1"),
    ],
    ids=["json", "yaml", "bomb", "cycle", "deep"],
)
def test_a_broken_descriptor_fails_alone(scan, folder, file, text, reason):
    report = scan(folder({"people.csv": PEOPLE, file: text}))
    assert [each["rows"] for each in report["resources"]] == [29]
    assert reason in report["sources"][0]["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("format", "file"), [("datapackage", "datapackage.json"), ("dbt", "sources.yml")]
)
def test_our_own_exports_come_back(serve, scan, tmp_path, format, file):
    data = shutil.copytree(DEMO, tmp_path / "data")
    daemon = serve(data).settle()
    daemon.cli("resource", "describe", "orders", "As {{ placed }}")
    daemon.cli("export", format, "--source", "data", "--output", data / file)
    report = scan(data)
    declared = [each for each in report["joins"] if each["origin"] == "declared"]
    assert len(declared) == {"dbt": 10, "datapackage": 9}[format]  # One has orphans.
    assert [each["source_comment"] for each in report["resources"] if "source_comment" in each] == [
        "As {{ placed }}"
    ]


def test_a_contract_has_keys_classes_and_relationships(serve, shop):
    contract = yaml.safe_load(serve(shop).settle().get("/export?format=odcs&source=shop"))
    assert (contract["apiVersion"], contract["version"]) == ("v3.1.0", "1.0.0")
    customers, orders = contract["schema"]
    assert customers["properties"][0]["primaryKey"] and customers["properties"][1]["tags"] == [
        "email"
    ]
    assert orders["relationships"] == [
        {
            "type": "foreignKey",
            "from": "schema/sales_orders/properties/customer_id",
            "to": "schema/customers/properties/id",
        }
    ]


def test_a_dbt_model_gives_the_rows_of_its_data_object(serve):
    daemon = serve(DEMO).settle()
    daemon.cli("object", "create", "Sales", "--connect", "order_lines,customers")
    model = daemon.cli("export", "dbt", "--resource", "Sales")
    sql = re.sub(r"\{\{ source\('demo', '(\w+)'\) \}\}", rf"'{DEMO}/\1.csv'", model)
    assert len(duckdb.sql(sql).fetchall()) == daemon.profile("Sales")["rows"] == 640


def test_without_the_data_an_export_has_no_keys_or_directions(serve, shop):
    user = serve(shop).settle().as_user("reader", read_level="METADATA")
    assert '"customers" }o..o{ "sales/orders"' in user.get("/export?source=shop")
    for format in "mermaid", "dbml", "dbt", "datapackage", "odcs":
        text = user.request("GET", f"/export?format={format}&source=shop").data.decode()
        assert "customer_id" in text
        assert not re.search(
            "(?i)unique|null|required|primary|foreign|relationships|[pf]k", text
        ), format


def test_the_html_report_holds_values_only_if_asked(dovetail, folder):
    rows = "".join(f"{987000 + n},zqvalue{n % 2},{n if n else 'zqodd'}\n" for n in range(300))
    data = folder(
        {
            "<b>a.csv": "key,<script>note,near\n" + rows,
            "headless.csv": "Zqheader,Zqheader Two\nZqa,Zqvalue\nZqb,Zqvalue\n",
        }
    )
    page = dovetail("scan", data, "--format", "html").stdout
    assert "300 rows" in page and "&#60;script&#62;note" in page
    assert not re.search("(?i)zq|987|<script|<b>|src=|href=[^#]", page)
    page = dovetail("scan", data, "--format", "html", "--values").stdout
    assert all(value in page for value in ["zqvalue1", "987299", "zqodd", "Zqheader"])


def test_mcp_refuses_as_its_specification_says(serve):
    daemon = serve()

    def ask(method="tools/list", version="2026-07-28", **headers):
        meta = {
            "io.modelcontextprotocol/protocolVersion": version,
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        body = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": method,
            "params": {"name": "search", "_meta": meta},
        }
        headers = {"MCP-Protocol-Version": version, "Mcp-Method": method, **headers}
        response = daemon.request("POST", "/mcp", body, headers=headers)
        return response.status, response.json.get("error", {}).get("code")

    assert ask() == ask("tools/call", **{"Mcp-Name": "=?base64?c2VhcmNo?="}) == (200, None)
    assert ask(version="2099-01-01") == (400, -32022)
    assert ask("tools/call") == ask(**{"Mcp-Method": "other"}) == (400, -32020)
    assert ask("ping") == (404, -32601)
    assert daemon.request("POST", "/mcp", b"{").json["error"]["code"] == -32700
    assert daemon.request("POST", "/mcp", {}, token="wrong").status == 401
    assert daemon.request("GET", "/mcp").status == 405


def test_a_declared_key_does_not_give_away_a_doubtful_header(serve, folder):
    package = {"resources": [{"path": "t.csv", "schema": {"primaryKey": "Zqheader"}}]}
    data = folder(
        {
            "t.csv": "Zqheader,Zqheader Two\nZqa,Zqvalue\nZqb,Zqvalue\n",
            "datapackage.json": json.dumps(package),
        }
    )
    user = serve(data).settle().as_user("reader", read_level="METADATA")
    assert "Zq" not in json.dumps(user.get(f"/resources/{user.resources()['t']['id']}")) + user.get(
        "/export"
    )


def test_the_exported_key_is_one_that_holds(serve, folder):
    tests = """seeds: [{name: pets, description: "10\\_kg", columns: [
      {name: keeper, tests: [unique: {config: {where: x}}, not_null]}, {name: PET, tests: [unique, not_null]}]}]"""
    package = {"resources": [{"path": "others.csv", "schema": {"primaryKey": "keeper"}}]}
    daemon = serve(
        folder(
            {
                "pets.csv": PETS,
                "others.csv": PETS,
                "a.yml": tests,
                "datapackage.json": json.dumps(package),
            }
        )
    ).settle()
    assert re.findall(r"(\w+) PK", daemon.get("/export")) == ["pet", "pet"]
    assert daemon.resources()["pets"]["description"] == "10\u00a0kg"


def test_declarations_are_held_to_the_data(serve, folder):
    to_pets = {"fields": "Id", "reference": {"resource": "pets", "fields": "keeper"}}
    to_pairs = {"fields": "keeper", "reference": {"resource": "pairs", "fields": "b"}}
    keys = {
        "pairs": {"primaryKey": ["a", "b"]},
        "pets": {"foreignKeys": [to_pairs]},
        "people": {"foreignKeys": [to_pets]},
    }
    package = [{"name": name, "path": f"{name}.csv", "schema": each} for name, each in keys.items()]
    pairs = "a,b\n" + "".join(f"{n % 2},{n % 3 + 1}\n" for n in range(30))
    files = {"pairs.csv": pairs, "pets.csv": PETS, "people.csv": PEOPLE}
    daemon = serve(
        folder({**files, "datapackage.json": json.dumps({"resources": package})})
    ).settle()
    declared = [each for each in daemon.get("/joins")["items"] if each["origin"] == "declared"]
    assert sorted(each["stats"]["cardinality"] for each in declared) == ["many_many", "one_many"]
    assert re.findall(r"(\w+) PK", daemon.get("/export")) == ["Id", "pet"]
    references = re.findall(r'Ref: "(\w+)"\S+ (\S+) "(\w+)"', daemon.cli("export", "dbml"))
    assert sorted(references) == [("people", ">", "pets"), ("pets", ">", "pairs")]


def test_dbt_names_tables_and_columns_as_people_do(serve, folder):
    properties = """sources: [{name: raw, tables: [
      {name: lines, identifier: übersicht 1, description: Lines, columns: [
        {name: GRÖßE, description: Size, tests: [relationships: {to: "ref('people')", field: Id, config: {where: x}}]}]}]}]"""
    lines = "Größe,order,user,plain\n" + "".join(f"s{n},o,u,p\n" for n in range(9))
    daemon = serve(
        folder({"Übersicht 1.csv": lines, "people.csv": PEOPLE, "a.yml": properties})
    ).settle()
    assert daemon.get("/joins")["items"] == []
    [source] = yaml.safe_load(daemon.cli("export", "dbt", "--resource", "Übersicht 1"))["sources"]
    [table] = source["tables"]
    assert (table["description"], table["columns"][0]["description"]) == ("Lines", "Size")
    assert [each.get("quote") for each in table["columns"]] == [True, True, True, None]


def test_a_dbt_relationship_finds_the_table_of_its_source(scan, folder):
    sources = """sources:
      - {name: crm, tables: [{name: users, identifier: people, description: a, description: b}]}
      - {name: shop, tables: [{name: users, identifier: buyers}]}"""
    seeds = """seeds: [{name: pets, columns: [{name: keeper, tests: [
      relationships: {to: "source (source_name='CRM', table_name='users')", field: Id}]}]}]"""
    tables = {"people.csv": PEOPLE, "buyers.csv": PEOPLE, "pets.csv": PETS}
    joins = scan(folder({**tables, "sources.yml": sources, "seeds.yml": seeds}))["joins"]
    assert [each["to"]["resource"] for each in joins if each["origin"] == "declared"] == ["people"]


def test_dbt_gets_the_schema_of_a_duckdb_table(serve, tmp_path):
    with duckdb.connect(tmp_path / "a.duckdb") as database:
        database.sql("CREATE TABLE t AS SELECT 1 AS n")
    [source] = yaml.safe_load(serve(tmp_path / "a.duckdb").settle().cli("export", "dbt"))["sources"]
    assert (source["schema"], source["tables"][0]["name"]) == ("main", "t")


def test_contracts_for_different_names_have_different_ids(serve, folder):
    names = ["顧客", "注文"]
    daemon = serve(folder({f"{name}.csv": PEOPLE for name in names})).settle()
    first, second = (
        yaml.safe_load(daemon.cli("export", "odcs", "--resource", name)) for name in names
    )
    assert first["id"] != second["id"]


def test_a_view_without_a_profile_is_refused_an_export(serve, tmp_path):
    with duckdb.connect(tmp_path / "a.duckdb") as database:
        database.sql("CREATE VIEW v AS SELECT error('x')")
    daemon = serve(tmp_path / "a.duckdb").settle()
    assert "profile it first" in daemon.cli("export", "dbml", "--resource", "main.v", exit_code=1)


def test_mcp_keeps_tables_of_one_name_apart(serve, folder):
    daemon = serve(
        folder({"people.csv": PEOPLE}, "a"), folder({"people.csv": PEOPLE}, "b")
    ).settle()
    daemon.cli("object", "create", "Both", "--join", "a:people.Id=b:people.Id")
    answer = daemon.post(
        "/mcp",
        jsonrpc="2.0",
        id=1,
        method="tools/call",
        params={"name": "write_sql", "arguments": {"resources": ["Both"]}},
    )
    assert re.findall(r'"(.)"."people"', answer["result"]["structuredContent"]["sql"]) == ["a", "b"]


def test_joins_come_in_pages(serve):
    daemon = serve(DEMO).settle()
    whole, paged, cursor = daemon.get("/joins")["items"], [], ""
    while cursor is not None:
        page = daemon.get(f"/joins?limit=3&source=demo&cursor={cursor}")
        paged, cursor = paged + page["items"], page["next"]
    assert paged == whole and len(whole) == 10
