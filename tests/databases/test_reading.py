"""A table in a database has the figures and joins that it has as a file."""

import random

import pytest
from servers import on
from tables import by_name, edges, load

EXACT = ("filled", "nulls", "min", "max", "sum", "zeros", "negatives", "uniqueness")


def common(column):
    return [each for each in column["top_values"] if each["count"] > 1]


def assert_same_figures(ours, theirs):
    assert by_name(ours["resources"]).keys() == by_name(theirs["resources"]).keys()
    for name, table in by_name(theirs["resources"]).items():
        other = by_name(ours["resources"])[name]
        assert other["rows"] == table["rows"]
        for got, wanted in zip(other["columns"], table["columns"], strict=True):
            where = name, wanted["name"]
            assert (got["name"], got["filled"]) == (wanted["name"], wanted["filled"])
            if wanted["type"] == "boolean" or not wanted["filled"]:
                continue  # MySQL has no booleans, and an empty column of a file has no type.
            assert got["type"] == wanted["type"], where
            for figure in EXACT:
                if "probably_unique" not in (got.get(figure), wanted.get(figure)):
                    assert got.get(figure) == wanted.get(figure), (where, figure)
            assert got.get("mean") == pytest.approx(wanted.get("mean")), where
            assert got.get("stddev") == pytest.approx(wanted.get("stddev")), where
            assert got["distinct"]["low"] <= wanted["distinct"]["high"], where
            assert got["distinct"]["high"] >= wanted["distinct"]["low"], where
            if wanted["distinct"]["exact"] and wanted["uniqueness"] == "repeats":
                # Among many values, ties for the last places may fall either way.
                assert common(got) == common(wanted), where


@on()
def test_sakila_is_as_its_files(database, scan, corpus):
    folder = corpus / "joins/sakila/tables"
    files = scan(folder)
    load(database, folder, files)
    tables = scan(database.url())
    assert_same_figures(tables, files)
    assert edges(tables["joins"]) == edges(files["joins"])


@on("postgresql", "mysql", "trino")
def test_pushing_down_gives_the_figures_of_reading(database, scan, folder):
    pick = random.Random(1)
    rows = [
        f"{3 * n},K{pick.randrange(10**6)},{pick.randrange(-999, 99999) / 100:.2f},"
        f"{2000 + n % 20}-0{1 + n % 9}-1{n % 7} 10:{n % 60:02}:{pick.randrange(60):02},{pick.choice(['a', 'A', 'é', ''])}\n"
        for n in range(20_000)
    ]
    lines = "".join(f"{n},{3 * pick.randrange(20_000)}\n" for n in range(3000))
    data = folder(
        {
            "sales.csv": "sale_id,code,amount,sold,kind\n" + "".join(rows),
            "notes.csv": "n,sale_id\n" + lines,
        }
    )
    files = scan(data)
    load(database, data, files)
    for setting in "true", "false":
        tables = scan(database.url(f"push_down={setting}"))
        assert_same_figures(tables, files)
        assert edges(tables["joins"]) == {"notes.sale_id > sales.sale_id"}


@on("sqlite", "postgresql", "mysql", "mariadb")
def test_declared_keys_are_joins_with_statistics(database, scan, serve):
    database.run("""
        CREATE TABLE rooms (house INT, room INT, label VARCHAR(9) UNIQUE, PRIMARY KEY (room, house));
        CREATE TABLE stays (b INT, a INT, FOREIGN KEY (a, b) REFERENCES rooms (room, house));
        INSERT INTO rooms VALUES (1, 10, 'a'), (1, 11, 'b'), (2, 10, 'c'), (2, 12, 'd');
        INSERT INTO stays VALUES (1, 10), (1, 10), (2, 12)""")
    report = scan(database.url())
    assert edges(report["joins"], origin="declared") == {"stays.a+b > rooms.room+house"}
    (stats,) = (join["stats"] for join in report["joins"] if join["origin"] == "declared")
    assert (stats["cardinality"], stats["overlap"]) == ("many_one", {"from": 1, "to": 0.5})
    daemon = serve(database.url()).settle()
    rooms = daemon.get(f"/resources/{by_name(daemon.resources().values())['rooms']['id']}")
    assert rooms["declared_keys"] == [["room", "house"], ["label"]]


ODD_TYPES = {
    "sqlite": """CREATE TABLE t (a, b BLOB, c INT, d); INSERT INTO t VALUES (1, x'00ff', 'one', 'tab\tx')""",
    "postgresql": """CREATE TABLE t AS SELECT point(1, 2) a, '\\x00ff'::bytea b, ARRAY[1] c, E'tab\\tx' d,
        'infinity'::date e, 'NaN'::numeric f, '1 day'::interval g, '{}'::jsonb h, now() i""",
    "mysql": """CREATE TABLE t (a POINT, b BLOB, c BIT(3), d TEXT, e TIME, f JSON);
        INSERT INTO t VALUES (POINT(1, 2), x'00ff', 5, 'tab\tx', '-100:00:00', '{}')""",
    "trino": """CREATE TABLE t AS SELECT uuid() a, x'00ff' b, ARRAY[1] c, 'tab\tx' d, nan() e,
        MAP(ARRAY[1], ARRAY[2]) f, TIMESTAMP '2024-01-01 10:00:00 Europe/Paris' g, CAST('x' AS CHAR(3)) h""",
}


@on()
def test_an_unusual_type_fails_no_table(database, scan):
    database.run(ODD_TYPES[database.name])
    (table,) = scan(database.url())["resources"]
    columns = by_name(table["columns"])
    assert [column["filled"] for column in columns.values()] == [1] * len(columns)
    assert (columns["b"]["min"], columns["d"]["min"]) == ("00ff", "tab\tx")


@on()
def test_a_file_finds_its_parent_in_a_database(database, scan, shop):
    customers = scan(shop / "customers.csv")
    load(database, shop, customers)
    report = scan(shop / "sales", database.url())
    assert edges(report["joins"]) == {"orders.customer_id > customers.id"}


@on("sqlite")
def test_a_sqlite_file_in_a_folder_gives_its_tables(database, scan, shop):
    database.run("""CREATE TABLE a (id INTEGER PRIMARY KEY); CREATE TABLE b (x REFERENCES A);
        INSERT INTO a VALUES (1), (2); INSERT INTO b VALUES (2)""")
    file = database.file.rename(shop / "app.db")
    before = file.read_bytes()
    report = scan(shop)
    assert by_name(report["resources"])["a"]["rows"] == 2
    assert edges(report["joins"], origin="declared") == {"b.x > a.id"}
    assert file.read_bytes() == before
