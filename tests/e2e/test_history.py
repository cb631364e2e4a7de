"""History and findings, and that nothing which people wrote is lost."""

import http.server
import json
import shutil
import threading

import pytest
from conftest import wait_until


def customers(header="id,contact", count=50, line="{id},user{n}@example.org"):
    return header + "\n" + "".join(line.format(n=n, id=1000 + 7 * n) + "\n" for n in range(count))


@pytest.fixture
def daemon(serve, shop):
    """On the shop, about which people have said all that they can."""
    daemon = serve(shop).settle()
    daemon.cli("resource", "describe", "customers", "Who buys")
    daemon.cli(
        "resource",
        "column",
        "customers",
        "contact",
        "--reject",
        "email",
        "--tag",
        "phone",
        "--description",
        "How to reach them",
    )
    daemon.cli("resource", "column", "customers", "id", "--description", "Their number")
    daemon.cli("join", "accept", daemon.cli_json("join", "list", "customers")[0]["id"])
    daemon.cli("object", "create", "Sales", "--connect", "orders,customers")
    return daemon


def assert_all_is_there(daemon, table="customers", contact="contact", key="id"):
    shown = daemon.cli_json("resource", "show", table)
    columns = {column["name"]: column for column in shown["columns"]}
    assert (shown["status"], shown["description"]) == ("ok", "Who buys")
    assert (columns[contact]["description"], columns[key]["description"]) == (
        "How to reach them",
        "Their number",
    )
    assert [(tag["name"], tag["state"]) for tag in columns[contact]["tags"]] == [
        ("email", "rejected"),
        ("phone", "accepted"),
    ]
    assert [join["state"] for join in daemon.cli_json("join", "list", table)] == ["accepted"]
    assert daemon.cli_json("object", "profile", "Sales")["rows"] == 200


@pytest.mark.parametrize("outage", ["gone", "unmounted"])
def test_an_outage_deletes_nothing(daemon, shop, outage):
    away = shop.rename(shop.with_name("away"))
    if outage == "unmounted":
        shop.mkdir()
    job = daemon.run_job(type="crawl", source="shop")
    assert (job["status"], job["retries"]) == ("error", 2)
    assert {resource["status"] for resource in daemon.resources().values()} == {"ok"}
    assert [finding["kind"] for finding in daemon.findings()] == ["crawl_failing"]
    shutil.copytree(away, shop, dirs_exist_ok=True)
    daemon.crawl("shop")
    assert_all_is_there(daemon)


def test_a_narrower_filter_and_a_removed_source_delete_nothing(daemon, shop):
    daemon.cli("source", "update", "shop", "--exclude", "customers")
    assert daemon.resources()["customers"]["status"] == "missing"
    daemon.cli("source", "update", "shop", "--exclude", "")
    assert_all_is_there(daemon)
    daemon.cli("source", "remove", "shop")
    assert (daemon.get("/sources")["items"], daemon.profile("customers")["columns"]) == ([], [])
    daemon.cli("source", "add", shop)
    assert_all_is_there(daemon)


def test_a_new_type_or_position_loses_nothing(daemon, shop):
    (shop / "customers.csv").write_text(customers("contact,id", line="{n},{id}.0"))
    daemon.crawl("shop", incremental=False)
    assert_all_is_there(daemon)
    history = daemon.cli_json("resource", "history", "customers")
    assert [version["schema_changes"] for version in history["versions"]] == [
        ["changed contact from text to integer", "changed id from integer to decimal"],
        [],
    ]
    assert history["first_seen"] < history["last_changed"]


def carry_all_over(daemon):
    renamed = daemon.get("/findings?kind=renamed")["items"]
    for finding in renamed:
        daemon.cli("finding", "carry-over", finding["id"])
    return len(renamed)


def test_a_renamed_table_is_recognised_and_carried_over(daemon, shop):
    denied = daemon.as_user(
        "u", data=[{"source": "shop"}], deny=[{"resource": daemon.resources()["customers"]["id"]}]
    )
    (shop / "customers.csv").unlink()
    (shop / "clients.csv").write_text(customers(count=53))
    (shop / "suppliers.csv").write_text(customers(line="{n},firm{n}@example.org"))
    daemon.crawl("shop")
    assert carry_all_over(daemon) == 1
    assert_all_is_there(daemon, "clients")
    assert "clients" not in denied.resources()


def test_renamed_columns_are_recognised_and_carried_over(daemon, shop):
    daemon.cli("object", "update", "Sales", "--field", "contact")
    (shop / "customers.csv").write_text(customers("mail,number", line="user{n}@example.org,{id}"))
    daemon.crawl("shop")
    assert carry_all_over(daemon) == 2
    assert_all_is_there(daemon, contact="mail", key="number")
    assert [field["name"] for field in daemon.cli_json("object", "fields", "Sales")] == ["contact"]


def test_purge_erases_values_and_keeps_what_people_wrote(daemon, state):
    sales = daemon.resources()["Sales"]["id"]
    daemon.run_job(type="export", resource=sales)

    def holders():
        return [
            file.name
            for file in state.rglob("*")
            if file.is_file() and b"user17@" in file.read_bytes()
        ]

    assert len(holders()) >= 4
    daemon.cli("resource", "purge", "customers")
    assert holders() == []
    assert daemon.get("/search?value=user17@example.org")["items"] == []
    daemon.crawl("shop")
    assert_all_is_there(daemon)


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        (customers(count=55), set()),
        (customers("id", line="{id}"), {"column_gone"}),
        (customers("contact", line="user{n}@example.org"), {"column_gone", "object_broken"}),
        (customers(line="{id},{n}"), {"column_retyped"}),
        (customers(count=40) + "".join(f"{n},\n" for n in range(10)), {"nulls_jump"}),
        (customers(count=200), {"rows_jump"}),
        (customers() + "1000,other@example.org\n", {"key_not_unique"}),
        (customers().replace("1007,", "9007,"), {"orphans"}),
        (
            customers("id,contact,ip", line="{id},user{n}@example.org,u{n}@example.org"),
            {"new_sensitive_column"},
        ),
        (customers() + "short\n", {"rejects_rising"}),
        ("", {"crawl_failing", "object_broken"}),
        (None, {"resource_missing", "object_broken"}),
    ],
    ids=lambda value: "-".join(sorted(value)) if isinstance(value, set) else "",
)
def test_findings(daemon, shop, content, kinds):
    (shop / "customers.csv").unlink() if content is None else (shop / "customers.csv").write_text(
        content
    )
    daemon.crawl("shop")
    assert {finding["kind"] for finding in daemon.findings()} == kinds
    daemon.cli("check", exit_code=int(bool(kinds)))
    daemon.cli("check", "--acknowledge")
    daemon.crawl("shop")
    assert daemon.findings() == []


def test_a_late_feed_and_the_limit_on_history(serve, shop, config):
    daemon = serve(shop, *config("[jobs]\nhistory = 5")).settle()
    for count in range(51, 57):
        (shop / "customers.csv").write_text(customers(count=count))
        daemon.crawl("shop")
    assert [v["rows"] for v in daemon.cli_json("resource", "history", "customers")["versions"]] == [
        56,
        55,
        54,
        53,
        52,
    ]
    for days_since, kinds in (1, []), (3, ["feed_late"]):
        with daemon.store() as store:
            store.execute(
                "UPDATE history SET time = datetime('now', (sequence - (SELECT max(sequence) FROM history) - ?) || ' days')",
                [days_since],
            )
        daemon.crawl("shop")
        assert [finding["kind"] for finding in daemon.findings()] == kinds


def test_check_works_without_a_daemon(dovetail, shop, state):
    assert dovetail("check", shop, "--state", state).returncode == 0
    (shop / "customers.csv").write_text(customers("id", line="{id}"))
    done = dovetail("check", shop, "--state", state)
    assert (done.returncode, "the column contact is gone" in done.stdout) == (1, True)
    assert dovetail("check", shop, "--state", state, "--acknowledge").returncode == 0
    assert dovetail("check", shop, "--state", state).returncode == 0


def test_a_webhook_gets_each_finding_until_it_takes_it(serve, shop, config):
    received = []

    class Hook(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(503 if len(received) == 1 else 204)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        daemon = serve(
            shop,
            *config(f"[findings]\nwebhook = 'http://127.0.0.1:{server.server_port}/secret-path'"),
        ).settle()
        (shop / "customers.csv").write_text(customers("id", line="{id}"))
        daemon.crawl("shop")
        wait_until(lambda: len(received) == 2)
        server.shutdown()
    assert [each["finding"] for each in received] == daemon.findings() * 2
    assert "secret-path" not in daemon.log.read_text()


def test_a_field_follows_its_renamed_column(daemon):
    daemon.cli("object", "update", "Sales", "--field", "contact")
    daemon.cli("override", "customers", "--set", "columns.contact.name=mail")
    assert_all_is_there(daemon, contact="mail")
    assert [field["name"] for field in daemon.cli_json("object", "fields", "Sales")] == ["phone"]


def test_a_renamed_column_stays_denied_while_its_profile_fails(daemon, shop):
    denied = daemon.as_user("u", data=[{"source": "shop"}], deny=[{"tag": "phone"}])
    path = f"/resources/{daemon.resources()['customers']['id']}"
    assert denied.request("GET", path + "/profile").status in (403, 404)
    (shop / "customers.csv").write_bytes(b"\0" * 99)
    daemon.request("PUT", path + "/overrides", {"columns": [{"column": "contact", "name": "mail"}]})
    daemon.settle()
    assert denied.request("GET", path + "/profile").status in (403, 404)


def test_what_is_carried_over_masks_and_keeps_its_published_name(daemon, shop):
    daemon.cli("resource", "column", "customers", "contact", "--tag", "credit_card")
    daemon.cli("publish", "customers", "Buyers")
    (shop / "customers.csv").rename(shop / "clients.csv")
    daemon.crawl("shop")
    assert carry_all_over(daemon) == 1
    assert "user17@" not in json.dumps(daemon.profile("clients"))
    assert daemon.cli_json("resource", "show", "Buyers")["name"] == "clients"


def test_history_forgets_the_mean_of_a_masked_column(daemon):
    path = f"/resources/{daemon.resources()['customers']['id']}/history"
    mean = str(daemon.profile("customers")["columns"][0]["mean"])
    assert mean in json.dumps(daemon.get(path))
    daemon.cli("resource", "column", "customers", "id", "--tag", "credit_card")
    assert mean not in json.dumps(daemon.get(path))


@pytest.mark.parametrize(
    "renames",
    [["contact.name=total"], ["id.name=contact", "contact.name=id"], ["contact.name=order_id"]],
)
@pytest.mark.parametrize("order", ["orders,customers", "customers,orders"])
def test_fields_keep_their_values_when_a_new_name_is_taken(serve, shop, renames, order):
    daemon = serve(shop).settle()
    daemon.cli("object", "create", "Sales", "--connect", order)
    daemon.cli(
        "object", "update", "Sales", "--field", "contact", "--field", "total", "--field", "order_id"
    )

    def exported():
        daemon.cli("object", "profile", "Sales")
        return sorted(daemon.cli("object", "export", "Sales").splitlines())

    before = exported()
    daemon.cli(
        "override",
        "customers",
        *(part for each in renames for part in ("--set", "columns." + each)),
    )
    daemon.settle()
    assert exported() == before
