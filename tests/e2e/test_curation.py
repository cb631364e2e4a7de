"""What people wrote, to YAML and back."""

from concurrent.futures import ThreadPoolExecutor

import yaml
from conftest import DEMO

PEOPLE = "Id,Name\n1,Ada\n2,Bo\n3,Cy\n"


def curate(daemon):
    for command in [
        "domain create goods --description Ours",
        "tag create sku --domain goods --pattern SKU-.*",
        "override projects --set columns.budget.name=money",
        "resource describe orders yes",
        "resource column projects money --description 1.50 --tag sku",
        "resource column customers email --reject email",
        "resource tag skills --tag sku",
        "object create Staffing --connect projects,employees --description Who",
        "view create z --from order_lines --filter quantity>2",
        "view create a --from z --stored",
        "publish a Large",
        "filter save orders late --filter sold_by>1010 --public",
        "folder create outer --source demo --include order*",
        "folder create inner --source demo --parent outer",
        "role create sales --kind analyst --data folder:inner --data resource:skills --deny tag:sku",
    ]:
        daemon.cli(*command.split())
    daemon.request(
        "PATCH",
        f"/resources/{daemon.resources()['skills']['id']}",
        {"owner": "null", "standing": "certified"},
    )
    daemon.cli("join", "reject", daemon.cli_json("join", "list", "skills")[0]["id"])
    daemon.post("/roles", name="nowhere", read_level="METADATA", scope=[])


def test_what_people_wrote_goes_to_yaml_and_back(serve, tmp_path):
    first = serve(DEMO).settle()
    curate(first)
    file = tmp_path / "curation.yaml"
    first.cli("curation", "export", "--output", file)
    document = yaml.safe_load(file.read_text())
    assert len(document) == 14
    assert {"resource": "demo:orders", "description": "yes"} in document["resources"]
    assert [each["resource"] for each in document["tag_decisions"]] == [
        "demo:customers",
        "demo:projects",
        "demo:skills",
    ]
    second = serve(DEMO, state=tmp_path / "second").settle()
    second.cli("curation", "import", file)
    assert second.settle().cli("curation", "export") == file.read_text()
    assert second.get("/roles") == first.get("/roles")
    assert second.profile("Staffing")["rows"] == first.profile("Staffing")["rows"]
    assert second.cli_json("curation", "import", file)["changed"] == 0

    file.write_text(
        file.read_text().replace("quantity>2", "quantity>3").replace("demo:skills", "demo:gone")
    )
    assert "there is no resource called demo:gone" in second.cli(
        "curation", "import", file, exit_code=1
    )
    assert "quantity>3" in second.cli("curation", "export")
    file.write_text("dovetail: 1\nroles: []\nroles: []")
    assert "line 3 repeats a key" in second.cli("curation", "import", file, exit_code=2)
    file.write_text("dovetail: 1\nrole: []")
    assert "unknown section" in second.cli("curation", "import", file, exit_code=2)


def test_notes_outlast_their_column_in_the_curation_file(serve, folder):
    data = folder({"people.csv": PEOPLE})
    daemon = serve(data).settle()
    text = "Two\nlines,\u00a0«größe» \t\x85\x7f#"
    daemon.cli("resource", "column", "people", "Name", "--description", text)
    (data / "people.csv").write_text(PEOPLE.replace("Name", "Label"))
    daemon.crawl()
    assert yaml.safe_load(daemon.get("/curation"))["columns"] == [
        {"resource": "data:people", "column": "Name", "description": text}
    ]


def test_a_note_on_a_hidden_column_is_imported(serve, folder, tmp_path):
    data, file = folder({"people.csv": PEOPLE}), tmp_path / "curation.yaml"
    first = serve(data).settle()
    first.cli("resource", "column", "people", "Name", "--description", "As written")
    first.cli("override", "people", "--set", "columns.Name.hidden=true")
    first.settle().cli("curation", "export", "--output", file)
    second = serve(data, state=tmp_path / "second").settle()
    second.cli("curation", "import", file)
    assert "As written" in second.cli("curation", "export")


def test_a_data_object_does_not_replace_its_namesake(serve, folder, tmp_path):
    data = folder({"people.csv": PEOPLE})
    first, file = serve(DEMO, data).settle(), tmp_path / "curation.yaml"
    first.cli("object", "create", "Pay", "--connect", "projects,employees")
    theirs = [{"source": "data"}]
    steward = first.as_user("sales", kind="steward", scope=theirs, data=theirs)
    steward.post("/data-objects", name="Pay", base=first.resources()["people"]["id"])
    first.settle().cli("curation", "export", "--output", file)
    assert first.cli_json("curation", "import", file)["changed"] == 0
    second = serve(DEMO, data, state=tmp_path / "second").settle()
    assert "item 2 of data_objects: an item above it has the same name" in second.cli(
        "curation", "import", file, exit_code=1
    )
    kept = yaml.safe_load(second.cli("curation", "export"))["data_objects"]
    assert kept == yaml.safe_load(file.read_text())["data_objects"][:1]

    file.write_text(steward.get("/curation").replace("data:people", "demo:skills"))
    assert "several that are called @Pay" in first.cli("curation", "import", file, exit_code=1)


def test_the_curation_file_is_written_while_objects_come_and_go(serve, shop):
    daemon = serve(shop).settle()
    base = daemon.resources()["customers"]["id"]
    ids = [daemon.post("/data-objects", name=f"o{n}", base=base)["id"] for n in range(60)]
    with ThreadPoolExecutor(1) as pool:
        deletions = [pool.submit(daemon.request, "DELETE", f"/data-objects/{id}") for id in ids]
        while not deletions[-1].done():
            daemon.get("/curation")
    assert "data_objects" not in daemon.get("/curation")
