"""What each kind of user may see and do."""

import itertools
import os
import tempfile
from http.client import IncompleteRead
from pathlib import Path

import pytest
from conftest import Daemon

KINDS = ["guest", "analyst", "steward", "administrator"]
WAREHOUSE = "[[sources]]\nname = 'warehouse'\npath = 'warehouse.duckdb'\nwritable = true\n"


class Shop:
    """A daemon on the shop, with a data object and a writable source."""

    def __init__(self, admin):
        self.admin = admin
        self.customers, self.orders = (r["id"] for r in admin.resources().values())
        self.sales = admin.cli_json("object", "create", "Sales", "--connect", "orders,customers")[
            "id"
        ]
        self.join = admin.get(f"/resources/{self.orders}/joins")["items"][0]["id"]
        self.definition = admin.get(f"/data-objects/{self.sales}")["definition"]


@pytest.fixture
def world(serve, shop, config):
    return Shop(serve(shop, *config(WAREHOUSE)).settle())


def actions(w, name):
    """Each with the least kind that may do it, and what it needs of `customers`."""
    view = {"type": "generate_view", "resource": w.sales, "target": "warehouse"}
    return [
        ("guest", "metadata", "GET", f"/resources/{w.customers}", None),
        ("guest", "metadata", "GET", f"/resources/{w.customers}/joins", None),
        ("guest", "metadata", "GET", f"/data-objects/{w.sales}", None),
        ("guest", "data", "GET", f"/resources/{w.customers}/profile", None),
        ("guest", "data", "GET", f"/resources/{w.customers}/parquet", None),
        ("guest", "data", "GET", f"/resources/{w.sales}/profile", None),
        ("guest", "data", "GET", f"/resources/{w.sales}/export", None),
        ("guest", "data", "GET", f"/resources/{w.sales}/sql", None),
        ("analyst", "metadata", "POST", "/data-objects", w.definition | {"name": name}),
        ("analyst", "metadata", "PATCH", f"/resources/{w.sales}", {"description": name}),
        ("analyst", "data", "PATCH", f"/joins/{w.join}", {"state": "accepted"}),
        ("analyst", "data", "POST", "/jobs", {"type": "profile", "resource": w.customers}),
        ("analyst", "data", "POST", "/jobs", {"type": "profile", "resource": w.sales}),
        (
            "analyst",
            "data",
            "POST",
            "/jobs",
            {"type": "refresh_join", "resource": w.sales, "join": 0},
        ),
        ("analyst", "data", "POST", "/jobs", view),
        ("steward", "metadata", "PATCH", f"/resources/{w.customers}", {"description": name}),
        ("administrator", None, "GET", "/users", None),
        ("administrator", None, "GET", "/audit", None),
        ("administrator", None, "POST", "/roles", {"name": name + "2"}),
        ("administrator", None, "POST", "/users", {"name": name + "2"}),
        ("administrator", None, "POST", "/tokens", {"user": "admin"}),
        ("administrator", None, "POST", "/folders", {"name": name, "source": "shop"}),
        ("administrator", None, "GET", f"/resources/{w.orders}/explain?user=admin", None),
    ]


def test_kind_level_grant_and_action(world):
    world.admin.post("/folders", name="people", source="shop", include=["cust*"])
    orders, everything = {"resource": world.orders}, [{"source": "shop"}]
    grants = {
        "source": (True, {"data": everything}),
        "root": (True, {"data": [{"folder": "shop"}]}),
        "folder": (True, {"data": [orders, {"folder": "people"}]}),
        "resource": (True, {"data": [orders, {"resource": world.customers}]}),
        "none": (False, {"data": [orders]}),
        "no_folder": (False, {"data": everything, "deny": [{"folder": "people"}]}),
        "no_resource": (False, {"data": everything, "deny": [{"resource": world.customers}]}),
        "no_tag": (False, {"data": everything, "deny": [{"tag": "email"}]}),
        "no_sensitive": (False, {"data": everything, "deny": [{"sensitivity": "low"}]}),
    }
    for kind, level, grant in itertools.product(KINDS, ["NATIVE", "METADATA"], grants):
        name = f"{kind}-{level}-{grant}"
        granted, rules = grants[grant]
        user = world.admin.as_user(
            name, kind=kind, read_level=level, write=[{"source": "warehouse"}], **rules
        )
        for least, needs, method, path, body in actions(world, name):
            expected = 200
            if KINDS.index(kind) < KINDS.index(least) or (needs == "data" and not granted):
                expected = 403
            if needs and not granted and level == "NATIVE":
                expected = 404
            status = user.request(method, path, body).status
            assert (200 if status < 300 else status) == expected, (name, method, path, body)
        for job in world.admin.get("/jobs?status=pending")["items"]:
            world.admin.request("POST", f"/jobs/{job['id']}/cancel")


def test_a_view_needs_a_write_grant_and_follows_its_members(world):
    everything = [{"source": "shop"}, {"source": "warehouse"}]
    reader = world.admin.as_user("reader", kind="analyst", data=everything)
    task = {"type": "generate_view", "resource": world.sales, "target": "warehouse"}
    assert "write grant" in reader.request("POST", "/jobs", task).json["detail"]
    view = world.admin.run_job(**task)["result"]
    assert reader.get(f"/resources/{view}/profile")["rows"] == 200
    assert world.admin.as_user("outsider", data=everything[1:]).resources() == {}


def test_without_both_sides_a_join_has_no_figures(world):
    user = world.admin.as_user(
        "u", kind="analyst", read_level="METADATA", data=[{"resource": world.orders}]
    )
    (join,) = user.get(f"/resources/{world.orders}/joins")["items"]
    assert list(join) == ["from", "to"]
    assert [join["from"]["resource"], join["to"]["resource"]] == ["customers", "sales/orders"]
    shown = user.get(f"/data-objects/{world.sales}")
    assert "stale" not in shown
    assert list(shown["joins"][0]) == ["from", "to", "type"]


def test_a_revocation_holds_for_queued_jobs_and_running_downloads(serve, folder, config):
    rows = "k,n\n" + "".join(f"x,{n}\n" for n in range(100_000))
    admin = serve(
        folder({"a.csv": rows, "b.csv": rows[:20_000].rpartition("\n")[0]}),
        *config("[query]\njoin_rows = 10_000_000_000"),
    ).settle()
    large = admin.cli_json("object", "create", "large", "--join", "b.k=b@c.k")["id"]
    endless = admin.cli_json("object", "create", "endless", "--join", "a.k=a@c.k", "--no-profile")[
        "id"
    ]
    user = admin.as_user("u", kind="analyst", data=[{"source": "data"}])
    blocker = admin.post("/jobs", type="profile", resource=endless)
    queued = user.post("/jobs", type="profile", resource=large)
    connection = user.connect()
    connection.request(
        "GET",
        f"/api/v1/resources/{large}/export",
        headers={"Authorization": f"Bearer {user.token}"},
    )
    download = connection.getresponse()

    assert admin.request("PUT", "/roles/u", {"kind": "analyst"}).status == 200
    assert user.request("GET", f"/resources/{large}/profile").status == 404
    with pytest.raises(IncompleteRead):
        download.read()
    admin.post(f"/jobs/{blocker['id']}/cancel")
    assert "may no longer run it" in admin.settle().get(f"/jobs/{queued['id']}")["error"]


def test_folders_nest_and_overlap(serve, folder):
    paths = ["hr/pay.csv", "hr/old/pay.csv", "hr/staff.tsv", "sales/pay.csv", "sales/[x].csv"]
    admin = serve(folder(dict.fromkeys(paths, "id\n1\n"))).settle()
    admin.cli(
        "folder", "create", "hr", "--source", "data", "--include", "hr", "--exclude", "**/old/**"
    )
    admin.cli(
        "folder", "create", "hr-csv", "--source", "data", "--parent", "hr", "--include", "*.csv"
    )
    admin.cli(
        "folder", "create", "pay", "--source", "data", "--include", "*/pay", "--include", "[x].*"
    )
    expected = {
        "hr": ["hr/pay", "hr/staff"],
        "hr-csv": ["hr/pay"],
        "pay": ["hr/pay", "sales/[x]", "sales/pay"],
    }
    for name, inside in expected.items():
        user = admin.as_user(
            name, read_level="METADATA", scope=[{"folder": name}], data=[{"source": "data"}]
        )
        assert list(user.resources()) == inside
    assert admin.request("PUT", "/folders/hr", {"source": "data", "parent": "hr-csv"}).status == 400
    assert admin.request("DELETE", "/folders/pay").status == 409
    admin.cli("folder", "create", "pay", "--replace", "--source", "data", "--include", "staff")
    assert list(user.resources()) == ["hr/staff"]


@pytest.mark.parametrize(
    "rule",
    [
        {"deny": [{"tag": "emial"}]},
        {"deny": [{"folder": "x"}]},
        {"data": [{"source": "x"}]},
        {"data": [{"source": "shop", "folder": "shop"}]},
        {"deny": [{}]},
    ],
)
def test_a_rule_that_would_not_do_what_it_says_is_refused(serve, shop, rule):
    assert serve(shop).request("POST", "/roles", {"name": "r", **rule}).status == 400


def test_a_native_identity_needs_the_permissions_of_the_files(tmp_path):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        modes = {"all.csv": 0o644, "group.csv": 0o640, "own.csv": 0o600, "shut/all.csv": 0o644}
        (root / "shut").mkdir(0o700)
        root.chmod(0o755)
        for path, mode in modes.items():
            (root / path).write_text("id\n1\n")
            (root / path).chmod(mode)
        (root / "link.csv").symlink_to(root / "shut/all.csv")
        admin = Daemon([root], tmp_path / "state", tmp_path / "log").settle()
        try:
            data = [{"source": root.name}]
            member = admin.as_user("member", f"54321:1,{os.getgid()}", data=data)
            assert list(member.resources()) == ["all", "group"]
            assert list(admin.as_user("other", "54321:54321", data=data).resources()) == ["all"]
            assert list(admin.as_user("unknown", "no-such-account", data=data).resources()) == []
            (root / "group.csv").chmod(0o604)
            assert list(member.resources()) == ["all"]
            assert "permissions refuse" in admin.cli("access", "explain", "member", "own")
        finally:
            admin.stop()


def test_a_steward_decides_on_a_request(world):
    asker = world.admin.as_user("asker", kind="steward", read_level="METADATA")
    steward = world.admin.as_user("steward", kind="steward", read_level="METADATA")
    guest = world.admin.as_user("guest", read_level="METADATA")
    path = (
        "/access-requests/"
        + asker.post("/access-requests", resource=world.customers, reason="An audit")["id"]
    )
    assert guest.get("/access-requests")["items"] == []
    assert asker.request("PATCH", path, {"state": "granted"}).status == 403
    for state, status in ("granted", 200), ("declined", 403):
        assert steward.request("PATCH", path, {"state": state}).json["decided_by"] == "steward"
        assert asker.request("GET", f"/resources/{world.customers}/profile").status == status


def test_the_audit_log_has_changes_denials_and_reads(world):
    user = world.admin.as_user(
        "u", kind="analyst", read_level="METADATA", data=[{"resource": world.orders}]
    )
    user.request("PATCH", f"/resources/{world.sales}", {"description": "x"})
    user.request("GET", f"/resources/{world.sales}/export")
    user.request("GET", f"/resources/{world.orders}/parquet")
    assert [
        (entry["kind"], entry["action"]) for entry in world.admin.get("/audit?user=u")["items"]
    ] == [
        ("read", f"GET /api/v1/resources/{world.orders}/parquet"),
        ("denial", f"GET /api/v1/resources/{world.sales}/export"),
        ("change", f"PATCH /api/v1/resources/{world.sales}"),
    ]


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("Mara,Lyon\nOtto,Graz\nInes,Faro\n", ["column1", "column2"]),
        ("user9@example.org,unknown\na@example.org,1\nb@example.org,2\n", ["column1", "column2"]),
        ("Name,City\nOtto,Graz\nInes,Faro\n", ["Name", "City"]),
        ("who,whence\nOtto,Graz\nInes,Faro\n", ["who", "whence"]),
        ("Who,Floor\nOtto,1\nInes,2\n", ["Who", "Floor"]),
    ],
)
def test_a_header_that_may_be_a_row_is_data(serve, folder, content, shown):
    admin = serve(folder({"t.csv": content})).settle()
    user = admin.as_user("u", read_level="METADATA")
    path = f"/resources/{admin.resources()['t']['id']}"
    written = content.split("\n")[0].split(",")
    assert [column["name"] for column in admin.get(path)["columns"]] == written
    assert [column["name"] for column in user.get(path)["columns"]] == shown
    assert len(admin.get(f"/search?q={written[1]}")["items"]) == 1
    assert len(user.get(f"/search?q={written[1]}")["items"]) == (shown == written)


def test_a_doubtful_header_neither_breaks_paths_nor_shows_in_a_joins_id(serve, shop):
    lines = (shop / "customers.csv").read_text().splitlines()[1:]
    (shop / "places.csv").write_text(
        "Mara,Lyon\n" + "".join(f"{line.split(',')[1]},Graz\n" for line in lines)
    )
    daemon = serve(shop).settle()
    guest = daemon.as_user("u", kind="analyst", read_level="METADATA")
    ids = {name: each["id"] for name, each in guest.resources().items()}
    assert guest.get(f"/resources/{ids['places']}")["columns"][0]["name"] == "column1"
    [join] = daemon.get(f"/resources/{ids['places']}/joins")["items"]
    assert guest.request("PATCH", f"/joins/{join['id']}", {"state": "rejected"}).status == 404
    assert (
        len(guest.get(f"/resources/{ids['sales/orders']}/paths?to={ids['customers']}")["items"])
        == 1
    )
