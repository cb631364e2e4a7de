"""Hierarchies: loading, editing, inheritance and roll-ups."""

import pytest

FILES = {
    "tree.csv": "node,above,colour,weight\nall,,grey,\neast,all,blue,\nwest,all,,\ne1,east,,0.1\ne2,east,red,0.2\nw1,west,,5\n",
    "facts.csv": "place,amount\ne1,10\ne1,5\nw1,1\nmoon,100\n",
    "places.csv": "state,city\nIL,Springfield\nMA,Springfield\nMA,Boston\n",
    "loop.csv": "node,above\n1,2\n2,1\n",
}


@pytest.fixture
def daemon(serve, folder):
    daemon = serve(folder(FILES)).settle()
    columns = ["--child", "node", "--parent", "above", "--property", "colour", "--value", "weight"]
    daemon.cli("dimension", "create", "d", "--from", "tree", "--inherits", *columns)
    return daemon


def members(daemon, *options, name="d"):
    return {each["name"]: each for each in daemon.cli_json("dimension", "members", name, *options)}


def edit(daemon, *arguments, exit_code=0):
    return daemon.cli("dimension", "edit", "d", *arguments, exit_code=exit_code)


def test_navigation_and_roll_ups(daemon):
    assert list(members(daemon)) == ["all", "east", "e1", "e2", "west", "w1"]
    assert list(members(daemon, "--member", "e1", "--relation", "ancestors")) == ["east", "all"]
    assert list(members(daemon, "--member", "east", "--relation", "leaves")) == ["e1", "e2"]
    assert members(daemon)["east"]["total"] == 0.3
    sums = members(daemon, "--from", "facts", "--key", "place", "--measure", "sum(amount)")
    assert [each["total"] for each in sums.values()] == [16, 15, 15, None, 1, 1]


def test_the_nearest_property_applies(daemon):
    def colour():
        return [each["value"] for each in members(daemon)["e2"]["properties"]]

    assert colour() == ["red"]
    edit(daemon, "set", "e2", "--property", "colour=")
    assert colour() == ["blue"]
    daemon.cli("dimension", "update", "d", "--no-inherits")
    assert colour() == []


def test_a_borrowed_roll_up_follows_the_main_one(daemon):
    other = ["--hierarchy", "other"]
    edit(daemon, "add_hierarchy", *other)
    edit(daemon, "add", "mine", *other)
    edit(daemon, "add", "east", "--parent", "mine", *other)
    assert "twice" in edit(daemon, "add", "e1", "--parent", "mine", *other, exit_code=1)
    assert "borrowed" in edit(daemon, "add", "w1", "--parent", "east", *other, exit_code=1)
    edit(daemon, "move", "w1", "--parent", "east")
    assert members(daemon, *other)["mine"]["total"] == 5.3
    edit(daemon, "delete", "east")
    assert list(members(daemon, *other)) == ["mine"]


def test_cycles_are_refused(daemon):
    assert "cycle" in edit(daemon, "move", "all", "--parent", "e1", exit_code=1)
    assert "cycle" in daemon.cli(
        "dimension",
        "create",
        "x",
        "--from",
        "loop",
        "--child",
        "node",
        "--parent",
        "above",
        exit_code=1,
    )


def test_levels_keep_namesakes_apart(daemon):
    daemon.cli(
        "dimension", "create", "p", "--from", "places", "--level", "state", "--level", "city"
    )
    assert list(members(daemon, name="p")) == [
        "IL",
        "IL/Springfield",
        "MA",
        "Boston",
        "MA/Springfield",
    ]


def test_copies_and_access(daemon):
    daemon.cli("dimension", "copy", "d", "copy")
    edit(daemon, "add", "centre", "--parent", "all")
    edit(daemon, "sort")
    assert list(members(daemon))[1] == "centre"
    edit(daemon, "clear")
    assert (members(daemon), len(members(daemon, name="copy"))) == ({}, 6)
    assert daemon.as_user("outsider", read_level="METADATA").get("/dimensions")["items"] == []
    daemon.cli("resource", "purge", "tree")
    assert daemon.get("/dimensions")["items"] == []
