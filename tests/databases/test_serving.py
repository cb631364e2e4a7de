"""Crawls, access, data objects and views, with a database as the source."""

import csv
import io
import json

import pytest
from conftest import wait_until
from servers import on
from tables import by_name, load


@pytest.fixture
def daemon(database, shop, scan, serve, config):
    load(database, shop, scan(shop))
    source = f"[[sources]]\nname = 'db'\npath = '{database.url()}'\nwritable = true\n"
    return serve(*config(source)).settle()


def tables(daemon):
    return by_name(daemon.resources().values())


def profile(daemon, name):
    return daemon.get(f"/resources/{tables(daemon)[name]['id']}/profile")


def open_tables(user):
    return {
        name
        for name, table in tables(user).items()
        if user.request("GET", f"/resources/{table['id']}/sample").status == 200
    }


def native_user(daemon, name, kind="guest"):
    everything = [{"source": "db"}]
    role = {"kind": kind, "read_level": "metadata", "scope": everything, "data": everything}
    return daemon.as_user(
        name, native_identity=name, write=everything if kind != "guest" else [], **role
    )


@on()
def test_an_object_runs_and_becomes_a_view_there(daemon, database):
    names = ",".join(table["name"] for table in reversed(tables(daemon).values()))
    made = daemon.cli_json("object", "create", "sales", "--connect", names)
    daemon.run_job(type="profile", resource=made["id"])
    (join,) = daemon.get(f"/data-objects/{made['id']}")["joins"]
    assert join["stats"]["result_rows"]["value"] == 200
    assert len(daemon.cli("object", "export", "sales").splitlines()) == 201
    for _ in range(2):
        daemon.run_job(type="profile", resource=made["id"])
        view = daemon.cli_json("object", "view", "sales", "--target", "db")
    assert daemon.get(f"/resources/{view['id']}/profile")["rows"] == 200
    count, total = database.run("SELECT count(*), sum(total) FROM sales").split()
    assert (int(count), float(total)) == (200, 950)
    database.run("CREATE TABLE kept AS SELECT 1 a")
    daemon.run_job(type="profile", resource=made["id"])
    refusal = daemon.cli("object", "view", "sales", "--target", "db", "--name", "kept", exit_code=1)
    assert "already exists" in refusal or "not VIEW" in refusal


@on()
def test_an_object_may_mix_sources(daemon, folder):
    data = folder({"notes.csv": "order_id,note\n1,first\n7,second\n999,lost\n"})
    daemon.request("POST", "/sources", {"path": str(data)})
    orders = tables(daemon.settle())["orders"]
    side = {"columns": ["order_id"]}
    notes = tables(daemon)["notes"]["id"]
    joins = [{"from": {"resource": notes, **side}, "to": {"resource": orders["id"], **side}}]
    made = daemon.post("/data-objects", name="noted", base=notes, joins=joins)
    daemon.run_job(type="profile", resource=made["id"])
    rows = csv.DictReader(io.StringIO(daemon.cli("object", "export", "noted")))
    assert sorted((row["note"], row["total"]) for row in rows) == [
        ("first", "0.25"),
        ("second", "6.25"),
    ]


@on()
def test_a_crawl_follows_changes(daemon, database):
    database.run("INSERT INTO orders VALUES (900, 1000, 1.5);\nDROP TABLE customers")
    wait_until(lambda: daemon.crawl("db") and profile(daemon, "orders")["rows"] == 201)
    assert tables(daemon)["customers"]["status"] == "missing"


@on("sqlite", "postgresql")
def test_unchanged_tables_are_not_read(daemon):
    wait_until(lambda: daemon.crawl("db")["resources_total"] == 0)


@on("sqlite", "postgresql", "mysql", "mariadb")
def test_a_watermark_reads_only_what_is_above_it(daemon, database):
    orders = tables(daemon)["orders"]["id"]
    daemon.request("PUT", f"/resources/{orders}/overrides", {"watermark": "order_id"})
    daemon.settle()
    database.run(
        "DELETE FROM orders WHERE order_id < 11; INSERT INTO orders VALUES (900, 1000, 1.5)"
    )
    wait_until(lambda: daemon.crawl("db") and profile(daemon, "orders")["rows"] != 200)
    assert (profile(daemon, "orders")["rows"], profile(daemon, "orders")["approximate"]) == (
        201,
        True,
    )
    daemon.crawl("db", incremental=False)
    assert profile(daemon, "orders")["rows"] == 191
    assert "approximate" not in profile(daemon, "orders")


@on("postgresql")
def test_partitions_comments_and_views(daemon, database):
    database.run("""
        CREATE TABLE log (day date) PARTITION BY RANGE (day);
        CREATE TABLE old PARTITION OF log FOR VALUES FROM ('2000-01-01') TO ('2020-01-01');
        CREATE TABLE new PARTITION OF log DEFAULT;
        INSERT INTO log VALUES ('2010-01-01'), ('2024-01-01');
        COMMENT ON TABLE log IS 'What happened'; COMMENT ON COLUMN log.day IS 'When';
        CREATE VIEW recent AS SELECT * FROM log WHERE day > '2020-01-01'""")
    daemon.crawl("db")
    assert tables(daemon).keys() == {"customers", "orders", "log", "recent"}
    log = profile(daemon, "log")
    assert (log["rows"], log["source_comment"]) == (2, "What happened")
    assert daemon.get(f"/resources/{log['id']}")["columns"][0]["source_comment"] == "When"
    assert tables(daemon)["recent"]["status"] == "pending"
    daemon.run_job(type="profile", resource=tables(daemon)["recent"]["id"])
    assert profile(daemon, "recent")["rows"] == 1


@on("sqlite")
def test_double_quotes_hold_a_text_only_in_a_view(daemon, database):
    database.run("""CREATE VIEW kinds AS SELECT "sale" AS kind, order_id AS t FROM orders""")
    daemon.crawl("db")
    daemon.run_job(type="profile", resource=tables(daemon)["kinds"]["id"])
    assert [column["max"] for column in profile(daemon, "kinds")["columns"]] == ["sale", 200]

    orders = tables(daemon)["orders"]["id"]
    database.run("DROP VIEW kinds; ALTER TABLE orders DROP COLUMN total")
    answer = daemon.request("POST", f"/resources/{orders}/query", {"select": ["total"]})
    assert answer.status >= 400, answer.json


@on("postgresql")
def test_a_server_that_is_down_deletes_nothing(daemon, database):
    database.close()
    job = daemon.post("/jobs", type="crawl", source="db")
    wait_until(lambda: daemon.get(f"/jobs/{job['id']}")["retries"])
    assert [table["status"] for table in tables(daemon).values()] == ["ok", "ok"]
    database.start()
    assert daemon.settle().get(f"/jobs/{job['id']}")["status"] == "success"


@on("postgresql", "mysql")
def test_tls_and_passwords(database, dovetail, scan):
    database.run("CREATE TABLE t (a INT)")
    assert len(scan(database.url("sslmode=require"))["resources"]) == 1
    refused = dovetail("scan", database.url("sslmode=verify-full", user="test:hunter2"))
    assert refused.returncode != 0
    assert "hunter2" not in refused.stdout + refused.stderr
    if database.name == "postgresql":
        assert scan(database.url(f"sslmode=verify-full&sslrootcert={database.certificate}"))


@on("postgresql", "mysql", "mariadb")
def test_a_user_gets_what_the_database_would_give(daemon, database):
    database.run("""
        CREATE USER whole; GRANT SELECT ON customers TO whole; GRANT SELECT ON orders TO whole;
        CREATE USER some_columns; GRANT SELECT ON customers TO some_columns;
        GRANT SELECT (order_id) ON orders TO some_columns""")
    whole = native_user(daemon, "whole", "steward")
    assert open_tables(whole) == {"customers", "orders"}
    assert open_tables(native_user(daemon, "some_columns")) == {"customers"}
    assert open_tables(native_user(daemon, "stranger")) == set()

    made = whole.post("/data-objects", name="mine", base=tables(daemon)["orders"]["id"])
    whole.run_job(type="profile", resource=made["id"])
    job = whole.run_job(type="generate_view", resource=made["id"], target="db")
    assert "do not let whole create views" in job["error"]

    if database.name == "postgresql":
        database.run("ALTER TABLE customers ENABLE ROW LEVEL SECURITY")
        assert open_tables(whole) == {"orders", "mine"}


@on("postgresql")
def test_a_view_runs_with_its_reader_s_rights(daemon, database):
    daemon.cli("object", "create", "copy", "--base", "public.orders")
    daemon.cli("object", "view", "copy", "--target", "db")
    database.run("CREATE USER outsider; GRANT SELECT ON copy TO outsider")
    with pytest.raises(AssertionError, match="permission denied for table orders"):
        database.run("SELECT * FROM copy", user="outsider")


@on("trino")
def test_trino_decides_what_a_user_gets(daemon, database):
    reader = native_user(daemon, "reader")
    assert open_tables(reader) == {"customers", "orders"}
    assert open_tables(native_user(daemon, "filtered")) == {"customers"}
    assert open_tables(native_user(daemon, "barred")) == set()
    made = daemon.post("/data-objects", name="all", base=tables(daemon)["orders"]["id"])
    daemon.run_job(type="profile", resource=made["id"])
    assert len(reader.get(f"/resources/{made['id']}/export").splitlines()) == 201
    asked = (
        "SELECT count(*) FROM system.runtime.queries WHERE user = 'reader' AND query LIKE 'SELECT%'"
    )
    assert json.loads(database.run(asked)) > 0
