"""Adding sources, their schedules and jobs, and operating the daemon."""

import json
import sqlite3
import threading
from contextlib import closing

import duckdb
from conftest import wait_until


def test_a_source_is_tested_tried_and_added(serve, shop, tmp_path):
    daemon = serve()
    assert "cannot be found" in daemon.cli("source", "add", tmp_path / "nowhere", exit_code=1)
    tried = daemon.cli_json("source", "add", shop, "--exclude", "sales", "--dry-run")
    assert [r["name"] for r in tried["resources"]] == ["customers"]
    assert tried["bytes"] == (shop / "customers.csv").stat().st_size
    assert daemon.get("/sources")["items"] == []
    assert (
        daemon.cli_json("source", "add", shop, "--include", "sales/*")["progress"]["rows_read"]
        == 200
    )
    assert [(s["source"], s["schedule"]) for s in daemon.get("/schedules")["items"]] == [
        ("shop", "1d")
    ]
    daemon.cli("source", "update", "shop", "--schedule", "none", "--include", "")
    assert (list(daemon.resources()), daemon.get("/schedules")["items"]) == (
        ["customers", "sales/orders"],
        [],
    )


def test_sources_in_the_settings_have_patterns_and_schedules(serve, shop, config):
    daemon = serve(
        *config(
            "[[sources]]\npath = 'shop'\nexclude = ['cust*']\nschedule = '0 3 * * *'\ntime_zone = 'Asia/Tokyo'"
        )
    ).settle()
    assert list(daemon.resources()) == ["sales/orders"]
    assert daemon.get("/schedules")["items"][0]["next_run"].endswith("T18:00:00Z")


def test_a_schedule_runs_and_makes_up_once_for_downtime(serve, shop):
    daemon = serve(shop).settle()
    daemon.stop()
    with daemon.store() as store:
        store.execute("UPDATE schedules SET next_run = unixepoch() - 10 * 86400")
    daemon = serve()
    wait_until(lambda: "last_job" in daemon.get("/schedules")["items"][0])
    daemon.cli("schedule", "add", "1s", "--resource", "customers")
    wait_until(lambda: len(daemon.get("/jobs?type=profile&status=success")["items"]) >= 2)
    assert len(daemon.get("/jobs?type=crawl")["items"]) == 2


def start_endless(daemon):
    made = daemon.cli_json("object", "create", "x", "--join", "a.k=a@b.k", "--no-profile")
    return daemon.post("/jobs", type="profile", resource=made["id"])["id"]


ENDLESS = {"a.csv": "k,n\n" + "".join(f"x,{n}\n" for n in range(300_000))}
ROOMY = "[query]\njoin_rows = 1_000_000_000_000\n"


def test_jobs_on_other_sources_go_on_and_runs_of_a_schedule_never_overlap(
    serve, folder, shop, config
):
    daemon = serve(folder(ENDLESS), shop, *config(ROOMY)).settle()
    job = start_endless(daemon)
    wait_until(lambda: daemon.get(f"/jobs/{job}").get("progress", {}).get("rows_read"))
    daemon.post("/schedules", source="data", schedule="1s")
    daemon.post("/schedules", source="shop", schedule="1s")
    wait_until(lambda: len(daemon.get("/jobs?type=crawl&status=success")["items"]) >= 5)
    assert [j["source"] for j in daemon.get("/jobs?status=pending")["items"]].count("data") == 1

    assert daemon.stop() == 0
    daemon = serve(*config(ROOMY + "[jobs]\nseconds = 1"))
    assert "longer than its 1 seconds" in wait_until(
        lambda: daemon.get(f"/jobs/{job}").get("error")
    )


def test_many_clients_get_answers_while_a_job_runs(serve, folder, config):
    daemon = serve(folder(ENDLESS), *config(ROOMY)).settle()
    start_endless(daemon)
    clients = [daemon.connect() for _ in range(256)]
    for _ in range(2):
        for client in clients:
            client.request(
                "GET", "/api/v1/resources", headers={"Authorization": f"Bearer {daemon.token}"}
            )
        assert all(b"data_object" in client.getresponse().read() for client in clients)


def test_a_passing_fault_is_tried_again(serve, shop):
    daemon = serve(shop).settle()
    away = shop.rename(shop.with_name("away"))
    job = daemon.post("/jobs", type="crawl", source="shop")["id"]
    wait_until(lambda: daemon.get(f"/jobs/{job}")["retries"])
    away.rename(shop)
    assert daemon.settle().get(f"/jobs/{job}")["status"] == "success"


def test_each_type_of_job(serve, shop):
    (shop / "empty.csv").write_text("")
    daemon = serve(shop).settle()
    assert daemon.get("/jobs")["items"][0]["log"] == ["empty: it is empty"]
    assert (
        daemon.cli_json("job", "run", "tag", "--resource", "customers")["progress"]["rows_read"]
        == 50
    )
    with daemon.store() as store:
        store.execute("DELETE FROM suggested_joins")
    daemon.cli("job", "run", "infer_joins", "--source", "shop")
    sales = daemon.cli_json("object", "create", "Sales", "--connect", "orders,customers")["id"]
    export = daemon.run_job(type="export", resource=sales, fields=["total"])
    assert daemon.cli("job", "file", export["id"]).split()[:2] == ["total", "0.25"]


def test_old_jobs_are_pruned(serve, shop):
    daemon = serve(shop).settle()
    daemon.stop()
    with daemon.store() as store:
        store.execute("UPDATE jobs SET finished_at = '2020-01-01T00:00:00.000Z'")
    daemon = serve()
    wait_until(lambda: daemon.get("/jobs")["items"] == [])


def test_lists_sort_filter_and_count(serve, folder):
    files = {
        "b/a.csv": "id,email\n1,a@example.org\n",
        "a/c.csv": "id\n" + "5\n" * 30,
        "a/b.csv": "id,x,y\n" + "1000,2000,3000\n" * 9,
    }
    daemon = serve(folder(files)).settle()

    def names(query, client=daemon):
        page = client.get(f"/resources?limit=2&{query}")
        rest = (
            client.get(f"/resources?{query}&cursor={page['next']}")["items"] if page["next"] else []
        )
        return " ".join(item["name"] for item in page["items"] + rest)

    for order, expected in {
        "name": "b/a a/b a/c",
        "-schema": "b/a a/c a/b",
        "-size": "a/b a/c b/a",
        "rows": "b/a a/b a/c",
        "columns": "a/c b/a a/b",
    }.items():
        assert names(f"sort={order}") == expected
    assert (
        names("tag=email") == names("sensitivity=medium") == names("value=a@example.org") == "b/a"
    )
    assert daemon.get("/search?value=2000.0")["items"][0]["matching_columns"] == ["x"]
    facets = daemon.get("/facets?q=id")
    assert (facets["total"], facets["tag"]) == (3, [{"value": "email", "count": 1}])
    browser = daemon.as_user("u", read_level="METADATA")
    assert (names("sort=size", browser), names("value=2000", browser)) == ("a/b a/c b/a", "")


def test_a_comment_in_the_source_arrives_beside_a_description(serve, tmp_path):
    def comment(text):
        with duckdb.connect(tmp_path / "w.duckdb") as connection:
            connection.execute(
                f"CREATE TABLE IF NOT EXISTS t (id INT); COMMENT ON TABLE t IS '{text}'"
            )

    comment("first")
    daemon = serve(tmp_path / "w.duckdb").settle()
    daemon.cli("resource", "describe", "t", "ours")
    comment("second")
    daemon.crawl("w.duckdb")
    (found,) = daemon.get("/search?q=second")["items"]
    assert (found["description"], found["source_comment"]) == ("ours", "second")


def test_metrics_and_json_logs(serve, shop, config):
    daemon = serve(shop, *config("json_logs = true")).settle()
    metrics = dict(
        line.rsplit(" ", 1) for line in daemon.cli("metrics").splitlines() if line[0] != "#"
    )
    assert (metrics["dovetail_resources"], metrics['dovetail_jobs{status="success"}']) == ("2", "1")
    assert int(metrics["dovetail_request_seconds_count"]) > 0
    daemon.stop()
    lines = [json.loads(line) for line in daemon.log.read_text().splitlines()]
    assert [line["profiled"] for line in lines if "job" in line] == ["2"]


def test_a_backup_is_taken_while_it_works(serve, shop, tmp_path):
    daemon = serve(shop).settle()
    daemon.cli("resource", "describe", "customers", "kept")
    writer = threading.Thread(
        target=lambda: [daemon.post("/roles", name=f"r{n}") for n in range(100)]
    )
    writer.start()
    (tmp_path / "restored").mkdir()
    daemon.cli("backup", tmp_path / "restored/catalog.db")
    writer.join()
    assert "File exists" in daemon.cli("backup", tmp_path / "restored/catalog.db", exit_code=1)
    with closing(sqlite3.connect(tmp_path / "restored/catalog.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert serve(state=tmp_path / "restored").resources()["customers"]["description"] == "kept"


def test_a_setting_changes_no_other(serve, scan, shop, state):
    daemon = serve(shop).settle()
    daemon.request("PATCH", "/sources/shop", {"exclude": ["orders*"]})
    assert daemon.request("PATCH", "/sources/shop", {"time_zone": "Asia/Tokyo"}).status == 400
    daemon.settle().stop()
    scan(shop, "--state", state, "--set", "delimiter=,")
    [source] = serve().get("/sources")["items"]
    assert (source["exclude"], source["overrides"]["delimiter"]) == (["orders*"], ",")


def test_a_source_never_takes_a_folders_name(serve, shop, folder):
    daemon = serve(shop).settle()
    daemon.post("/folders", name="data", source="shop", include=["sales"])
    data = folder({"a.csv": "id\n1\n"})
    assert "a folder called data" in daemon.cli("source", "add", data, exit_code=1)
    daemon.stop()
    sources = serve(shop, data).get("/sources")["items"]
    assert [source["name"] for source in sources] == ["data-2", "shop"]


def test_a_scan_with_a_wrong_setting_stores_nothing(dovetail, shop, state):
    assert dovetail("scan", shop, "--state", state, "--set", "bogus=1").returncode == 2
    assert not (state / "catalog.db").exists()
