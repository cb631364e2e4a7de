"""`dovetail serve`: its routes, jobs and state."""

import re
import shutil
import signal
import socket
import stat
import subprocess

import pytest
from conftest import parse_json, wait_until


def names(page):
    return [item["name"] for item in page["items"]]


def test_chinook(serve, corpus):
    daemon = serve(corpus / "joins/chinook/tables").settle()
    resources = daemon.resources()
    assert [resource["status"] for resource in resources.values()] == ["ok"] * 11
    (join,) = daemon.get(f"/resources/{resources['Artist']['id']}/joins")["items"]
    assert (join["from"]["resource"], join["from"]["columns"]) == ("Album", ["ArtistId"])
    assert join["stats"]["cardinality"] == "many_one"
    assert join["stats"]["overlap"] == {"from": 1.0, "to": pytest.approx(0.742, abs=0.0005)}


def test_it_answers_what_scan_reports(serve, scan, shop):
    daemon = serve(shop).settle()
    report = scan(shop)
    for resource in report["resources"]:
        path = f"/resources/{resource['id']}"
        assert daemon.get(path + "/profile") == resource
        assert daemon.get(path + "/joins") == {"items": report["joins"], "next": None}
        columns = daemon.get(path)["columns"]
        assert [c["name"] for c in columns] == [c["name"] for c in resource["columns"]]
    assert names(daemon.get("/search?q=custId")) == ["sales/orders"]
    assert names(daemon.get("/search?q=email")) == ["customers"]


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_suggested_curl_line_works(serve, shop):
    line = re.search(r"curl .*", serve(shop).settle().log.read_text())[0]
    output = subprocess.check_output(line + " --silent --noproxy '*'", shell=True)
    assert names(parse_json(output)) == ["customers", "sales/orders"]


def test_the_token_is_private_and_replaced_by_deleting_it(serve, shop, state):
    first = serve(shop).settle()
    assert stat.S_IMODE(state.stat().st_mode) == 0o700
    assert stat.S_IMODE((state / "admin.token").stat().st_mode) == 0o600
    for file in [first.log, *state.glob("catalog.db*")]:
        assert first.token.encode() not in file.read_bytes()
    first.stop()

    (state / "admin.token").unlink()
    second = serve()
    refused = second.request("GET", "/resources", token=first.token)
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert second.request("GET", "/health", token=first.token).status == 200
    assert len(second.resources()) == 2


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_restart_finds_everything_again(serve, shop, how):
    first = serve(shop).settle()
    path = "/resources/" + first.resources()["customers"]["id"]
    patched = first.request("PATCH", path, {"description": "Who buys our chairs"})
    assert patched.json["description"] == "Who buys our chairs"
    paths = ["/resources", path, path + "/profile", path + "/joins", "/search?q=chair", "/jobs"]
    before = [first.get(path) for path in paths]
    idle = first.connect()
    idle.connect()
    first.process.send_signal(how)
    assert first.process.wait() == (-how if how == signal.SIGKILL else 0)

    shutil.rmtree(shop)
    second = serve()
    assert second.token == first.token
    assert [second.get(path) for path in paths] == before


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_job_runs_again(serve, shop, how):
    rows = "".join(f"{n},word{n}\n" for n in range(100_000))
    (shop / "large.csv").write_text("n,word\n" + rows * 40)
    first = serve(shop)
    wait_until(first.resources)
    first.process.send_signal(how)
    first.process.wait()

    second = serve().settle()
    assert [job["status"] for job in second.get("/jobs")["items"]] == ["success"]
    assert second.get(f"/resources/{second.resources()['large']['id']}/profile")["rows"] == 4e6


def test_a_state_or_a_port_in_use_is_refused(serve, dovetail, shop, state):
    daemon = serve(shop)
    for arguments, words in [
        (["serve", "--state", state, "--listen", "127.0.0.1:0"], "another dovetail"),
        (["scan", shop, "--state", state], "another dovetail"),
        (["serve", "--listen", f"127.0.0.1:{daemon.port}"], "already in use"),
    ]:
        done = dovetail(*arguments)
        assert done.returncode == 1
        assert words in done.stderr


def test_a_crawl_follows_the_folder_and_loses_nothing(serve, shop, tmp_path):
    daemon = serve(shop).settle()
    path = "/resources/" + daemon.resources()["customers"]["id"]
    before = daemon.request("PATCH", path, {"description": "Ours"}).json

    shop.rename(tmp_path / "unmounted")
    assert daemon.run_job(type="crawl", source="shop")["status"] == "error"
    assert daemon.get(path) == before
    (tmp_path / "unmounted").rename(shop)

    (shop / "customers.csv").rename(tmp_path / "away")
    assert daemon.run_job(type="crawl", source="shop")["status"] == "success"
    assert daemon.get(path)["status"] == "missing"

    (tmp_path / "away").rename(shop / "customers.csv")
    (shop / "customers.tsv").write_text("a\tb\n1\t2\n")
    daemon.run_job(type="crawl", source="shop")
    assert daemon.get(path) == before | {"name": "customers.csv"}
    assert len(daemon.get(path + "/joins")["items"]) == 1


def test_a_profile_job_reads_one_resource(serve, shop):
    daemon = serve(shop).settle()
    resource = daemon.resources()["customers"]["id"]
    (shop / "customers.csv").write_text("id\n1\n2\n")
    assert daemon.run_job(type="profile", resource=resource)["status"] == "success"
    assert daemon.get(f"/resources/{resource}/profile")["rows"] == 2

    (shop / "customers.csv").unlink()
    failed = daemon.run_job(type="profile", resource=resource, incremental=False)
    assert daemon.get("/jobs?status=error&type=profile")["items"] == [failed]
    assert len(daemon.get("/jobs?status=&type=")["items"]) == 3
    assert len(daemon.get("/jobs?type=crawl")["items"]) == 1


def test_pages_add_up_to_the_list(serve, shop):
    shutil.copy(shop / "sales/orders.csv", shop / "sales/returns.csv")
    daemon = serve(shop).settle()
    daemon.run_job(type="crawl", source="shop")
    joins = f"/resources/{daemon.resources()['customers']['id']}/joins?"
    for path in ["/resources?", "/search?q=id&", "/jobs?", joins]:
        items, cursor = [], ""
        while cursor is not None:
            page = daemon.get(f"{path}limit=1&cursor={cursor}")
            assert len(page["items"]) == 1
            items, cursor = items + page["items"], page["next"]
        assert len(items) > 1
        assert items == daemon.get(path)["items"]


def test_errors_are_problem_documents(serve, shop):
    daemon = serve(shop).settle()
    path = "/resources/" + daemon.resources()["customers"]["id"]
    for status, *request in [
        (404, "GET", "/nothing"),
        (404, "GET", "/resources/"),
        (404, "GET", "/resources/0000000000000000/profile"),
        (404, "GET", "/jobs/7"),
        (404, "POST", "/jobs", {"type": "crawl", "source": "depot"}),
        (405, "DELETE", path),
        (400, "GET", "/resources?limit=1001"),
        (400, "GET", "/resources?limit=-1"),
        (400, "GET", "/resources?cursor=0000000000000000"),
        (400, "GET", "/resources?cursor=%zz"),
        (400, "GET", "/jobs?status=done"),
        (400, "GET", "/search"),
        (400, "GET", "/search?q=" + "a" * 257),
        (400, "POST", "/jobs", {"type": "sweep"}),
        (400, "POST", "/jobs", {"type": "crawl"}),
        (400, "PATCH", path),
        (400, "PATCH", path, {"description": 7}),
        (400, "PATCH", path, {"descripton": "typo"}),
        (400, "PATCH", path, {"description": "x" * 70_000}),
        (400, "PATCH", path, b'{"description": "\xff"}'),
        (400, "PATCH", path, b"[" * 100_000),
        (413, "PATCH", path, b" " * 3_000_000),
    ]:
        response = daemon.request(*request)
        assert (response.status, response.json["status"]) == (status, status), request[:2]
        assert response.headers["Content-Type"] == "application/problem+json"
        assert response.json["detail"]
    assert daemon.get(path)["description"] == ""


def test_many_keep_alive_clients_are_all_answered(serve, shop):
    daemon = serve(shop).settle()
    clients = [daemon.connect() for _ in range(256)]
    for method in ["HEAD", "GET"]:
        for client in clients:
            client.request(
                method, "/api/v1/resources", None, {"Authorization": f"Bearer {daemon.token}"}
            )
        for client in clients:
            response = client.getresponse()
            assert (response.status, bool(response.read())) == (200, method == "GET")
    assert daemon.stop() == 0


def test_a_download_over_http_1_0_has_no_chunks(serve, shop):
    daemon = serve(shop).settle()
    path = f"/resources/{daemon.resources()['customers']['id']}/rows"
    with socket.create_connection(("127.0.0.1", daemon.port)) as client:
        client.sendall(
            f"GET /api/v1{path} HTTP/1.0\r\nAuthorization: Bearer {daemon.token}\r\n\r\n".encode()
        )
        assert (
            client.makefile("rb").read().split(b"\r\n\r\n", 1)[1]
            == daemon.request("GET", path).data
        )
