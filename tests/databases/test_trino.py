"""TPC-H in a Trino cluster, and the protocol on a bad day."""

import itertools

import pytest
from conftest import wait_until
from gateway import Gateway
from servers import on
from tables import by_name, edges

FOREIGN_KEYS = {
    "customer.c_nationkey > nation.n_nationkey",
    "lineitem.l_orderkey > orders.o_orderkey",
    "lineitem.l_partkey+l_suppkey > partsupp.ps_partkey+ps_suppkey",
    "nation.n_regionkey > region.r_regionkey",
    "orders.o_custkey > customer.c_custkey",
    "partsupp.ps_partkey > part.p_partkey",
    "partsupp.ps_suppkey > supplier.s_suppkey",
    "supplier.s_nationkey > nation.n_nationkey",
}


def assert_agrees_with_sql(trino, table):
    for column in table["columns"]:
        name = column["name"]
        figures = f"count(*), count(DISTINCT {name}), min({name}), max({name})"
        answer = trino.run(f"SELECT {figures} FROM tpch.{table['name']}")
        rows, distinct, least, greatest = answer.rstrip("\n").split("\t")
        assert table["rows"] == column["filled"] == int(rows)
        assert column["distinct"]["low"] <= int(distinct) <= column["distinct"]["high"], name
        if "sum" in column:
            total = trino.run(f"SELECT sum({name}) FROM tpch.{table['name']}")
            assert (column["min"], column["max"]) == (float(least), float(greatest)), name
            assert column["sum"] == pytest.approx(float(total)), name
        elif not column.get("masked"):
            assert (column["min"], column["max"]) == (least, greatest), name


@on("trino")
def test_tpch_agrees_with_sql_and_becomes_a_hive_view(database, serve, config):
    database.create("reports", "hive")
    tpch = f"trino://test@127.0.0.1:{database.port}/tpch/tiny"
    target = f"[[sources]]\nname = 'hive'\npath = '{database.url()}'\nwritable = true\n"
    daemon = serve(tpch, *config(target)).settle()
    for name in "tiny.orders", "tiny.lineitem":
        assert_agrees_with_sql(database, daemon.profile(name))
    assert edges(daemon.get("/joins")["items"]) >= FOREIGN_KEYS

    daemon.cli("object", "create", "sales", "--connect", "tiny.orders,tiny.nation")
    daemon.cli("object", "view", "sales", "--target", "hive")
    by_hand = """tpch.tiny.orders JOIN tpch.tiny.customer ON o_custkey = c_custkey
        JOIN tpch.tiny.nation ON c_nationkey = n_nationkey"""
    summary = "SELECT n_regionkey, count(*), sum(o_orderkey) FROM {} GROUP BY 1 ORDER BY 1"
    assert database.run(summary.format("sales")) == database.run(summary.format(by_hand))
    assert "SECURITY INVOKER" in database.run("SHOW CREATE VIEW sales")


@on("trino")
def test_a_busy_gateway_is_asked_again(database, scan):
    database.run("CREATE TABLE t AS SELECT 1 a")
    statuses = itertools.chain([429], itertools.cycle([502, 200, 200, 503, 200, 200, 504, 200]))
    with Gateway(database.port, statuses, drops=["Host"]) as gateway:
        [table] = scan(f"trino://test@{gateway.address}/{database.database}")["resources"]
    assert table["rows"] == 1
    assert gateway.arrivals[1] - gateway.arrivals[0] >= 2


@on("trino")
def test_a_password_goes_only_to_a_server_that_proves_itself(database, dovetail, monkeypatch):
    def scanned(host, password=database.password):
        monkeypatch.setenv("SECRET", password)
        place = f"{host}:{database.tls_port}/{database.database}"
        done = dovetail("scan", f"trino://test@{place}?ssl=true&password_variable=SECRET")
        assert password not in done.stdout + done.stderr
        return done.stdout + done.stderr

    database.run("CREATE TABLE harbours AS SELECT 1 a")
    assert "ertificate" in scanned("127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(database.certificate))
    assert "harbours" in scanned("127.0.0.1")
    assert "ertificate" in scanned("localhost")
    assert "status 401" in scanned("127.0.0.1", "another word")


@on("trino")
def test_an_error_after_rows_fails_its_table_alone(database, scan):
    database.run("""CREATE TABLE fine AS SELECT 1 a;
        CREATE VIEW late AS SELECT IF(o_orderkey < 500000, 1, CAST(o_clerk AS INT)) a FROM tpch.sf1.orders""")
    report = scan(database.url("push_down=false&profile_views=true"), exit_code=1)
    found = by_name(report["resources"])
    assert found["fine"]["rows"] == 1
    assert "INVALID_CAST" in found["late"]["error"]
    assert "Clerk" not in found["late"]["error"]


@on("trino")
def test_cancelling_a_job_ends_its_query(database, serve):
    def states():
        mine = "source = 'dovetail' AND query LIKE '%endless%'"
        return database.run(f"SELECT state FROM system.runtime.queries WHERE {mine}").split()

    database.run("CREATE VIEW endless AS SELECT l_comment FROM tpch.sf1000.lineitem")
    daemon = serve(database.url()).settle()
    (view,) = daemon.resources().values()
    job = daemon.post("/jobs", type="profile", resource=view["id"])
    wait_until(lambda: "RUNNING" in states())
    daemon.post(f"/jobs/{job['id']}/cancel")
    wait_until(lambda: states() == ["FAILED"])
