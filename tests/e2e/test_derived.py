"""Saved views, extracts, unions, schemas and published names."""

import pytest

FILES = {"a.csv": "id,Total\n1,1.5\n2,2.5\n", "b.csv": "ID,amount,extra\n10,7,x\n11,-1,y\n"}


@pytest.fixture
def data(folder):
    return folder(FILES)


@pytest.fixture
def daemon(serve, data):
    return serve(data).settle()


def rows(daemon, name):
    return daemon.cli_json("query", name, "--order-by", "1")["rows"]


def test_views_stack_and_refuse_cycles(daemon):
    daemon.cli("view", "create", "big", "--from", "a", "--filter", "total > 2")
    top = daemon.cli_json(
        "view", "create", "top", "--from", "big", "--measure", "sum(total * 2) as twice"
    )
    assert (top["name"], [each["name"] for each in top["lineage"]]) == (
        "working.top",
        ["a", "working.big"],
    )
    assert rows(daemon, "top") == [[5]]
    assert daemon.profile("working.top")["columns"][0]["max"] == 5
    assert "cycle" in daemon.cli(
        "view", "update", "big", "--from", "top", "--filter", "true", exit_code=1
    )
    assert "made from it" in daemon.cli("view", "delete", "big", exit_code=1)
    daemon.cli("view", "update", "big", "--filter", "total > 1")
    assert rows(daemon, "top") == [[8]]


def test_a_changed_type_fails_loudly(daemon, data):
    daemon.cli("view", "create", "v", "--from", "a", "--column", "id")
    (data / "a.csv").write_text("id,Total\nx1,1.5\nx2,3\n")
    daemon.crawl()
    assert "id was integer when the definition was saved" in daemon.cli("query", "v", exit_code=1)


def test_a_union_maps_by_name_or_by_hand(daemon):
    daemon.cli("view", "create", "auto", "--from", "a", "--from", "b")
    assert rows(daemon, "auto")[1:3] == [[2, 2.5, None, None], [10, None, 7, "x"]]
    by_hand = ["--map", "b:id", "--map", "b:amount as total", "--rule", "b:amount > 0"]
    daemon.cli("view", "create", "hand", "--from", "a", "--from", "b", *by_hand)
    assert rows(daemon, "hand") == [[1, 1.5], [2, 2.5], [10, 7]]


def test_each_input_has_its_own_watermark(daemon, data):
    daemon.cli(
        "view",
        "create",
        "u",
        "--from",
        "a",
        "--from",
        "b",
        "--column",
        "id",
        "--stored",
        "--watermark",
        "id",
    )
    (data / "a.csv").write_text("id,Total\n2,2.5\n3,0.5\n")
    assert rows(daemon, "u") == [[1], [2], [10], [11]]
    for _ in range(2):
        daemon.cli("view", "refresh", "u")
        assert rows(daemon, "u") == [[1], [2], [3], [10], [11]]
    daemon.cli("view", "refresh", "u", "--full")
    assert rows(daemon, "u") == [[2], [3], [10], [11]]


def test_a_failed_refresh_leaves_the_table_and_a_purge_does_not(daemon, data, state):
    daemon.cli(
        "view",
        "create",
        "sums",
        "--from",
        "a",
        "--group-by",
        "id",
        "--measure",
        "sum(total)",
        "--stored",
    )
    (data / "a.csv").write_text("id,Total\n1,lots\n2,few\n")
    assert "was decimal" in daemon.cli("view", "refresh", "sums", exit_code=1)
    answer = daemon.cli_json("query", "sums")
    assert answer["rows"] == [[1, 1.5], [2, 2.5]]
    assert "changed since" in answer["warnings"][0]
    daemon.cli("resource", "purge", "a")
    assert not list(state.rglob("*.parquet"))


def test_an_extract_is_emptied_when_its_lineage_changes(daemon):
    daemon.cli("view", "create", "v", "--from", "b", "--column", "id")
    kept = daemon.cli_json("view", "create", "kept", "--from", "v", "--stored")["id"]
    daemon.cli("view", "update", "v", "--from", "a")
    user = daemon.as_user("only_a", data=[{"resource": daemon.resources()["a"]["id"]}])
    assert user.request("POST", f"/resources/{kept}/query", {}).status == 409


def test_a_reporting_role_gets_only_valid_tables(serve, data, config):
    daemon = serve(
        *config("[schemas]\nvalid = 'gold'\n[[sources]]\npath = 'data'\nschema = 'drafts'")
    ).settle()
    draft = daemon.cli_json("view", "create", "draft", "--from", "a", "--column", "id")
    daemon.cli("view", "create", "report", "--from", "draft", "--schema", "gold")
    daemon.cli("publish", "report", "The report")
    reporter = daemon.as_user("reporter", data=[{"source": "data"}], valid_only=True)
    (report,) = reporter.resources().values()
    assert (draft["name"], report["name"]) == ("drafts.draft", "gold.report")
    answer = reporter.post("/published/the%20report/query")
    assert (answer["rows"], "sql" in answer) == ([[1], [2]], False)
    assert reporter.get(f"/resources/{report['id']}")["lineage"] == []
    assert reporter.request("GET", f"/views/{report['id']}").status == 403

    analyst = daemon.as_user("analyst", kind="analyst", data=[{"source": "data"}])
    mine = {"name": "x", "schema": "GOLD", "inputs": [{"resource": draft["id"]}]}
    assert analyst.request("POST", "/views", mine).status == 403
    assert analyst.request("PATCH", f"/views/{draft['id']}", {"query": {}}).status == 403


def test_a_published_name_is_unique(daemon):
    daemon.cli("publish", "a", "Money")
    assert "taken" in daemon.cli("publish", "b", "money", exit_code=1)
    daemon.cli("publish", "Money", "Cash")
    assert len(rows(daemon, "Cash")) == 2
    daemon.cli("unpublish", "Cash")
    assert daemon.request("POST", "/published/Cash/query", {}).status == 404


def test_a_hidden_resource_takes_no_published_name_away(daemon):
    daemon.cli("publish", "a", "Money")
    own = daemon.resources()["b"]["id"]
    steward = daemon.as_user("s", kind="steward", data=[{"resource": own}])
    assert steward.request("PUT", f"/resources/{own}/published", {"name": "Money"}).status == 200
    assert steward.get("/resolve?name=money")["id"] == own
    assert "any of: data:a, data:b" in daemon.cli("query", "Money", exit_code=1).replace(
        "data:b, data:a", "data:a, data:b"
    )
    assert daemon.request("POST", "/published/Money/query", {}).status == 409


def test_a_rule_needs_its_input(daemon):
    daemon.cli("view", "create", "v", "--from", "a")
    assert "--from" in daemon.cli("view", "update", "v", "--rule", "a:id > 1", exit_code=2)
    assert "w: there is no such view" in daemon.cli("view", "show", "w", exit_code=1)


def test_a_published_name_cannot_stand_in_for_another_resource(daemon):
    for reference in ("data:a", daemon.resources()["a"]["id"]):
        daemon.cli("publish", "b", reference)
        assert daemon.cli_json("resource", "show", reference)["name"] == "a"
