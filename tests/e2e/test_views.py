"""Exports of data objects, DuckDB files as sources, and the views that are created in them."""

import csv
import io
import shutil

import duckdb
import pytest
from conftest import wait_until

WAREHOUSE = "[[sources]]\nname = 'warehouse'\npath = 'warehouse.duckdb'\nwritable = true\n"


def create_sales(daemon):
    return daemon.cli_json("object", "create", "Sales", "--connect", "orders,customers")["id"]


def run(file, sql):
    with duckdb.connect(file) as connection:
        return connection.execute(sql).fetchall()


def test_export_gives_the_chosen_fields_under_a_report_name(serve, shop):
    daemon = serve(shop).settle()
    path = f"/resources/{create_sales(daemon)}/export"
    response = daemon.request("GET", path + "?name=Q1+sales&field=total&field=email")
    assert response.headers["Content-Disposition"] == 'attachment; filename="Q1 sales.csv"'
    header, *rows = csv.reader(io.StringIO(response.data.decode()))
    assert header == ["total", "email"]
    assert sorted(rows) == sorted([f"{n % 10}.25", f"user{n % 40}@example.org"] for n in range(200))
    (total,) = csv.DictReader(io.StringIO(daemon.get(path + "?content=profile&field=total")))
    assert (total["field"], total["distinct"], total["max"], total["sum"]) == (
        "total",
        "10",
        "9.25",
        "950",
    )
    for query in "field=nope", "name=a%0d%0ab", "content=all":
        assert daemon.request("GET", f"{path}?{query}").status == 400


def test_exported_text_is_no_formula(serve, folder, tmp_path):
    daemon = serve(folder({"t.csv": '=head,n\n=1+1,-5\n@x,NaN\n"a,""b""\nc",1e3\n,\t2\n'})).settle()
    daemon.cli("object", "create", "x", "--base", "t")
    daemon.cli("object", "export", "x", "--output", tmp_path / "x.csv")
    with (tmp_path / "x.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["'=head", "n"],
            ["'=1+1", "-5"],
            ["'@x", "NaN"],
            ['a,"b"\nc', "1000"],
            ["", "2"],
        ]


def test_downloads_are_limited_and_end_with_their_clients(serve, folder):
    daemon = serve(folder({"a.csv": "k,n\n" + "".join(f"x,{n}\n" for n in range(3000))})).settle()
    path = (
        f"/resources/{daemon.cli_json('object', 'create', 'x', '--join', 'a.k=a@b.k')['id']}/export"
    )
    connections = [daemon.connect() for _ in range(4)]
    for connection in connections:
        connection.request(
            "GET", "/api/v1" + path, headers={"Authorization": f"Bearer {daemon.token}"}
        )
    responses = [connection.getresponse() for connection in connections]
    assert [response.status for response in responses] == [200] * 4
    assert daemon.request("HEAD", path).status == 503
    for each in responses + connections:
        each.close()
    wait_until(lambda: daemon.request("HEAD", path).status == 200)


def test_a_duckdb_file_is_a_source(scan, tmp_path):
    file = tmp_path / "shop.duckdb"
    run(
        file,
        """
        CREATE SCHEMA "my ""schema";
        CREATE TABLE "my ""schema".customers AS SELECT range * 7 AS customer_id, uuid() AS token,
            [range] AS list, range::HUGEINT AS huge FROM range(50);
        CREATE TABLE orders AS SELECT range % 40 * 7 AS customer_id, 'a'::ENUM('a', 'b') AS kind
            FROM range(200);
        CREATE VIEW some_orders AS FROM orders LIMIT 5""",
    )
    before = file.read_bytes()
    report = scan(file)
    assert [(r["name"], r["kind"], r["rows"]) for r in report["resources"]] == [
        ("main.orders", "table", 200),
        ("main.some_orders", "view", 5),
        ('my "schema.customers', "table", 50),
    ]
    assert [c["type"] for c in report["resources"][2]["columns"]][:3] == ["integer", "text", "json"]
    assert [join["to"]["resource"] for join in report["joins"]] == ['my "schema.customers']
    assert file.read_bytes() == before


def test_a_view_in_a_source_cannot_read_other_files(scan, shop, tmp_path):
    run(tmp_path / "x.duckdb", f"CREATE VIEW peek AS FROM '{shop}/customers.csv'")
    (view,) = scan(tmp_path / "x.duckdb", exit_code=1)["resources"]
    assert "may not" in view["error"]


@pytest.mark.parametrize("messy", [False, True])
def test_a_created_view_is_in_the_catalog_and_needs_no_cache(
    serve, shop, config, state, tmp_path, messy
):
    if messy:
        with (shop / "sales/orders.csv").open("a") as orders:
            orders.write("a short row\n")
    daemon = serve(shop, *config(WAREHOUSE)).settle()
    create_sales(daemon)
    for _ in range(2):
        view = daemon.cli_json("object", "view", "Sales", "--target", "warehouse")
    assert (view["name"], view["kind"], view["status"]) == ("main.Sales", "view", "ok")
    assert [member["name"] for member in view["lineage"]] == ["customers", "sales/orders"]
    daemon.cli("source", "crawl", "warehouse")
    assert daemon.get(f"/resources/{view['id']}/profile")["rows"] == 200
    assert [name for name, r in daemon.resources().items() if r["source"] == "warehouse"] == [
        "main.Sales"
    ]
    daemon.stop()
    shutil.rmtree(state)
    assert run(tmp_path / "warehouse.duckdb", 'SELECT count(email), sum(total) FROM "Sales"') == [
        (200, 950)
    ]


def test_what_others_created_is_never_replaced(serve, shop, config, tmp_path):
    file = tmp_path / "warehouse.duckdb"
    run(file, "CREATE VIEW sales AS SELECT 1; CREATE TABLE kept AS SELECT 2")
    daemon = serve(shop, *config(WAREHOUSE)).settle()
    create_sales(daemon)
    for name in "Sales", "kept":
        assert "did not create" in daemon.cli(
            "object", "view", "Sales", "--target", "warehouse", "--name", name, exit_code=1
        )
    assert "not marked writable" in daemon.cli(
        "object", "view", "Sales", "--target", "shop", exit_code=1
    )
    assert run(file, "FROM sales, kept") == [(1, 2)]


def test_members_may_be_in_the_target_and_in_other_sources(serve, shop, config, tmp_path):
    run(
        tmp_path / "warehouse.duckdb",
        "CREATE TABLE notes AS SELECT range + 1 AS order_id FROM range(30)",
    )
    run(
        tmp_path / "other.duckdb",
        "CREATE TABLE flags AS SELECT range + 21 AS order_id FROM range(30)",
    )
    daemon = serve(shop, tmp_path / "other.duckdb", *config(WAREHOUSE)).settle()
    daemon.cli(
        "object",
        "create",
        "x",
        "--join",
        "orders.order_id=notes.order_id",
        "--join",
        "orders.order_id=flags.order_id",
    )
    daemon.cli("object", "view", "x", "--target", "warehouse")
    assert run(":memory:", daemon.cli("object", "sql", "x") + "SELECT count(*) FROM x") == [(10,)]
    assert "10 rows" in daemon.cli("object", "create", "y", "--base", "warehouse:main.x")
    assert "from itself" in daemon.cli(
        "object", "view", "y", "--target", "warehouse", "--name", "x", exit_code=1
    )
    daemon.cli("object", "view", "y", "--target", "warehouse")
    assert run(tmp_path / "warehouse.duckdb", "SELECT count(*) FROM y") == [(10,)]


def test_a_script_is_refused_with_the_reason(serve, folder):
    daemon = serve(folder({"t.csv": "a,b\n1,2\n3\n4,5\n"})).settle()
    daemon.cli("object", "create", "x", "--base", "t")
    for dialect in "hive", "trino", "postgresql", "mysql", "sqlite":
        assert "some of its rows were rejected" in daemon.cli(
            "object", "sql", "x", "--dialect", dialect, exit_code=1
        )


def test_a_views_numbers_have_room_for_arithmetic(serve, folder, config, tmp_path):
    line = '{"quantity": 5000, "cents": 499900, "price": 6.600000000000001}\n'
    daemon = serve(folder({"lines.jsonl": line * 2}), *config(WAREHOUSE)).settle()
    daemon.cli("object", "create", "Lines", "--base", "lines")
    daemon.cli("object", "view", "Lines", "--target", "warehouse")
    daemon.cli("object", "sql", "Lines", "--dialect", "duckdb", "--output", tmp_path / "lines.sql")
    daemon.stop()
    run(tmp_path / "scripted.duckdb", (tmp_path / "lines.sql").read_text())
    for file in ("warehouse.duckdb", "scripted.duckdb"):
        sql = 'SELECT max(quantity * cents), round(max(price * 119.5), 1)::TEXT FROM "Lines"'
        assert run(tmp_path / file, sql) == [(2_499_500_000, "788.7")]
