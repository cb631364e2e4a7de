"""Assembling, changing and profiling data objects."""

import pytest
from conftest import ROOT, wait_until


def side(resource, *columns, **more):
    return {"resource": resource["id"], "columns": list(columns), **more}


@pytest.fixture
def daemon(serve, shop):
    return serve(shop).settle()


@pytest.fixture
def definition(daemon):
    orders, customers = daemon.resources()["sales/orders"], daemon.resources()["customers"]
    join = {"from": side(orders, "customer_id"), "to": side(customers, "id")}
    return {"name": "Sales", "base": orders["id"], "joins": [join]}


@pytest.fixture
def sales(daemon, definition):
    created = daemon.post("/data-objects", **definition)
    assert daemon.run_job(type="profile", resource=created["id"])["status"] == "success"
    return created["id"]


def patch(daemon, object_id, **changes):
    path = f"/data-objects/{object_id}"
    headers = {"If-Match": daemon.request("GET", path).headers["ETag"]}
    return daemon.request("PATCH", path, changes, headers=headers)


def test_an_object_is_a_resource_like_any_other(daemon, serve, shop, sales):
    daemon.stop()
    daemon = serve(shop).settle()
    resource = daemon.get(f"/resources/{sales}")
    assert (resource["kind"], resource["source"], resource["status"]) == (
        "data_object",
        "shop",
        "ok",
    )
    assert resource["sensitivity"] == daemon.resources()["customers"]["sensitivity"] != "none"
    assert [member["name"] for member in resource["lineage"]] == ["customers", "sales/orders"]
    assert [tag["name"] for tag in resource["columns"][-1]["tags"]] == ["email"]
    profile = daemon.get(f"/resources/{sales}/profile")
    assert (profile["rows"], profile["stale"], profile["columns"][2]["sum"]) == (200, False, 950)
    assert sales in [item["id"] for item in daemon.get("/search?q=email+total")["items"]]
    assert daemon.get(f"/resources/{sales}/joins")["items"][0]["stats"]["overlap"]["to"] == 0.8
    member = resource["lineage"][0]["id"]
    assert [item["id"] for item in daemon.get(f"/resources/{member}/data-objects")["items"]] == [
        sales
    ]


@pytest.mark.parametrize("name", ["1st", "a.b", "a b", "", "main", "SQLITE_x", "é", "x" * 64])
def test_bad_names_are_refused(daemon, definition, name):
    response = daemon.request("POST", "/data-objects", definition | {"name": name})
    assert response.status == 400
    assert "name" in response.json["detail"]


def test_refusals_name_their_cause(serve, folder):
    files = {
        "a.csv": "k,flag\n1,true\n",
        "b.csv": "k,day\n1,2024-01-01\n",
        "c.csv": "k\n1\n",
        "empty.csv": "",
    }
    daemon = serve(folder(files)).settle()
    a, b, c, empty = daemon.resources().values()
    for status, cause, sides in [
        (400, "disconnected", (side(b, "k"), side(c, "k"))),
        (400, "b has no column nope", (side(a, "k"), side(b, "nope"))),
        (400, "unequal length", (side(a, "k", "flag"), side(b, "k"))),
        (400, "cannot match", (side(a, "flag"), side(b, "day"))),
        (400, "joins[0].to.colums", (side(a, "k"), side(b, colums=["k"]))),
        (409, "empty is not yet profiled", (side(a, "k"), side(empty, "k"))),
    ]:
        body = {"name": "x", "base": a["id"], "joins": [{"from": sides[0], "to": sides[1]}]}
        response = daemon.request("POST", "/data-objects", body)
        assert response.status == status
        assert cause in response.json["detail"]
    assert daemon.get("/data-objects")["items"] == []


def test_edits_never_overwrite_each_other(daemon, definition, sales):
    path = f"/data-objects/{sales}"
    seen = {"If-Match": daemon.request("GET", path).headers["ETag"]}
    assert daemon.request("PATCH", path, {"description": "none"}).status == 428
    assert daemon.request("PATCH", path, {"description": "first"}, headers=seen).status == 200
    assert daemon.request("PATCH", path, {"description": "second"}, headers=seen).status == 412
    assert daemon.request("DELETE", path, headers=seen).status == 412
    assert (daemon.get(path)["description"], daemon.get(path)["stale"]) == ("first", False)
    assert daemon.request("POST", "/data-objects", definition | {"name": "SALES"}).status == 409


def test_a_copy_outlives_its_template(daemon, sales):
    copy = daemon.post(f"/data-objects/{sales}/copy", name="Again")
    assert copy["definition"] == daemon.get(f"/data-objects/{sales}")["definition"]
    assert daemon.request("DELETE", f"/data-objects/{sales}").status == 204
    assert daemon.request("GET", f"/resources/{sales}").status == 404
    assert [item["name"] for item in daemon.get("/search?q=total+email")["items"]] == ["Again"]


def test_a_change_to_a_join_or_a_member_makes_it_stale(daemon, definition, shop, sales):
    left = [definition["joins"][0] | {"type": "left"}]
    assert patch(daemon, sales, joins=left).json["stale"]
    assert daemon.request("GET", f"/resources/{sales}/sql").status == 409
    daemon.run_job(type="profile", resource=sales)
    with (shop / "sales/orders.csv").open("a") as orders:
        orders.write("201,9,1.25\n")
    for route in "sql", "export":
        assert "has changed" in daemon.request("GET", f"/resources/{sales}/{route}").json["detail"]
    daemon.run_job(type="crawl", source="shop")
    assert daemon.get(f"/resources/{sales}/profile")["stale"]
    daemon.run_job(type="profile", resource=sales, incremental=True)
    assert daemon.get(f"/resources/{sales}/profile")["rows"] == 201


def test_the_profile_goes_with_a_member_that_leaves(daemon, sales):
    assert patch(daemon, sales, joins=[]).json["sensitivity"] == "none"
    assert daemon.get(f"/resources/{sales}/profile")["columns"] == []


def test_a_decision_on_a_join_lasts(daemon, shop):
    path = f"/resources/{daemon.resources()['customers']['id']}/joins"
    (join,) = daemon.get(path)["items"]
    daemon.cli("join", "reject", join["id"])
    assert "no known joins" in daemon.cli(
        "object", "create", "x", "--connect", "orders,customers", exit_code=1
    )
    daemon.cli("join", "accept", join["id"])
    (shop / "sales/orders.csv").write_text("order_id,customer_id,total\n1,5,2\n2,5,2\n")
    daemon.run_job(type="crawl", source="shop")
    (kept,) = daemon.get(path)["items"]
    assert (kept["id"], kept["state"], "stats" in kept) == (join["id"], "accepted", False)


def test_connect_goes_through_bridges(serve):
    daemon = serve(ROOT / "config/demo").settle()
    made = daemon.cli_json("object", "create", "Staffing", "--connect", "employees,skills,projects")
    assert {"employees", "employee_skills", "skills", "projects"} <= {
        m["name"] for m in made["members"]
    }
    assert "multiplies rows" in daemon.cli("object", "show", "Staffing")
    paths = daemon.cli_json("object", "paths", "employees", "projects")
    assert [len(path["joins"]) for path in paths][:2] == [1, 2]


def test_connect_proposes_a_left_join_where_rows_would_be_lost(daemon):
    ids = [daemon.resources()[name]["id"] for name in ("sales/orders", "customers")]
    types = [
        daemon.post("/data-objects/connect", resources=order)["joins"][0]["type"]
        for order in (ids, ids[::-1])
    ]
    assert types == ["inner", "left"]


def test_the_command_line_grows_and_trims_an_object(daemon):
    daemon.cli("object", "create", "Sales", "--base", "orders")
    grown = daemon.cli_json(
        "object",
        "update",
        "Sales",
        "--join",
        "customers@buyer",
        "--field",
        "contact",
        "--field",
        "total=sum, net",
    )
    assert [member["alias"] for member in grown["members"]] == ["orders", "buyer"]
    assert [field["name"] for field in grown["view_fields"]] == ["email", "sum, net"]
    trimmed = daemon.cli_json(
        "object", "update", "Sales", "--remove", "buyer", "--field", "*", "--rename", "Orders"
    )
    assert (trimmed["name"], len(trimmed["columns"])) == ("Orders", 3)
    assert "write it like" in daemon.cli("object", "update", "Orders", "--join", "a=b", exit_code=2)


KEYS = {
    "numbers.csv": "k\n7\n9007199254740993\n\n",
    "decimals.csv": "k\n7.0\n7.5\n",
    "floats.csv": "k\n7e0\n9007199254740992\n",
    "texts.csv": "k\n7\n007\n 7\na\nA\n\n123E4567-E89B-12D3-A456-426614174000\n",
    "others.csv": "k\na\n123e4567-e89b-12d3-a456-426614174000\n",
    "days.csv": "k\n2024/1/2\n",
    "instants.csv": "k\n2024-01-02 00:00:00\n2024-01-02 00:00:01\n",
}


def test_keys_are_equal_by_one_rule(serve, folder):
    daemon = serve(folder(KEYS)).settle()
    for number, (join, rows) in enumerate(
        [
            ("numbers.k=decimals.k", 1),
            ("numbers.k=floats.k", 1),
            ("numbers.k=texts.k", 1),
            ("decimals.k=texts.k", 1),
            ("numbers.k=texts.k,trim", 2),
            ("numbers.k=texts.k,trim,ignore_leading_zeros", 3),
            ("others.k=texts.k", 2),
            ("others.k=texts.k,fold_case", 3),
            ("days.k=instants.k", 1),
        ]
    ):
        made = daemon.cli_json("object", "create", f"o{number}", "--join", join)
        assert daemon.get(f"/resources/{made['id']}/profile")["rows"] == rows, join


def test_an_empty_result_says_which_join_emptied_it(daemon):
    shown = daemon.cli("object", "create", "x", "--join", "orders.order_id=customers.id")
    assert "the result is empty: the join of orders.order_id to customers.id" in shown


def square(rows):
    return {"a.csv": "k,n\n" + "".join(f"x,{n}\n" for n in range(rows))}


def test_a_join_that_would_explode_is_refused(serve, folder):
    daemon = serve(folder(square(20_000))).settle()
    complaint = daemon.cli("object", "create", "x", "--join", "a.k=a@b.k", exit_code=1)
    assert "would make 400000000 rows, and the limit is 100000000" in complaint


def start_endless_profile(serve, folder, config, settings=""):
    daemon = serve(
        folder(square(300_000)), *config(f"[query]\njoin_rows = 1_000_000_000_000\n{settings}")
    ).settle()
    made = daemon.cli_json("object", "create", "x", "--join", "a.k=a@b.k", "--no-profile")
    return daemon, daemon.post("/jobs", type="profile", resource=made["id"])


def test_running_and_pending_jobs_can_be_cancelled(serve, folder, config):
    daemon, job = start_endless_profile(serve, folder, config)
    waiting = daemon.post("/jobs", type="crawl", source="data")
    assert daemon.post(f"/jobs/{waiting['id']}/cancel")["status"] == "cancelled"
    wait_until(lambda: daemon.get(f"/jobs/{job['id']}")["status"] == "running")
    daemon.cli("job", "cancel", job["id"])
    assert daemon.settle().get(f"/jobs/{job['id']}")["status"] == "cancelled"
    assert daemon.run_job(type="crawl", source="data")["status"] == "success"


def test_deleting_an_object_ends_its_job(serve, folder, config):
    daemon, job = start_endless_profile(serve, folder, config)
    wait_until(lambda: daemon.get(f"/jobs/{job['id']}")["status"] == "running")
    daemon.cli("object", "delete", "x")
    assert daemon.run_job(type="crawl", source="data")["status"] == "success"


def test_a_query_has_a_time_limit(serve, folder, config):
    daemon, job = start_endless_profile(serve, folder, config, "seconds = 1")
    assert "longer than its 1 seconds" in daemon.settle().get(f"/jobs/{job['id']}")["error"]
    assert "longer than" in daemon.cli("object", "profile", "x", exit_code=1)
    assert daemon.stop() == 0


def test_inputs_larger_than_the_cache_still_work(serve, folder, config, state):
    daemon = serve(folder(square(400_000)), *config("[query]\ncache_mib = 1")).settle()
    assert "400,000 rows" in daemon.cli("object", "create", "x", "--join", "a.n=a@b.n")
    assert list(state.glob(".cache/cache/*")) == []


def test_refresh_bounds_the_exact_figures(serve, folder):
    child = "parent\n" + "".join(f"{n * n % 50_021}\n" for n in range(60_000))
    parent = "id\n" + "".join(f"{n}\n" for n in range(30_000))
    daemon = serve(folder({"child.csv": child, "parent.csv": parent})).settle()
    daemon.cli("object", "create", "x", "--join", "child.parent=parent.id", "--no-profile")
    estimate = daemon.cli_json("object", "refresh", "x")["joins"][0]["stats"]
    daemon.cli("object", "profile", "x")
    exact = daemon.cli_json("object", "refresh", "x")["joins"][0]["stats"]
    assert (estimate["exact"], exact["exact"], estimate["cardinality"]) == (False, True, "many_one")
    for key in "from", "to":
        for figure in "distinct", "orphans", "selectivity", "overlap", "row_overlap":
            bounds = estimate[key][figure]
            assert bounds["low"] <= exact[key][figure]["value"] <= bounds["high"]
        assert estimate[key]["row_overlap"]["high"] - estimate[key]["row_overlap"]["low"] < 0.2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\n[query]\nmemory = 5", 'line 3: unknown setting "memory"'),
        ("[[sources]]\nname = 'x'", "line 1: a source needs a path"),
        ("[[sources]]\npath = 'x'\nwritable = true", "line 3: only a database"),
        ("[query]\nseconds = 0", "line 2: seconds must be"),
        ("sources = [", "line 1"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(dovetail, config, text, complaint):
    done = dovetail("serve", *config(text))
    assert done.returncode == 2
    assert complaint in done.stderr
