"""Buckets as sources, against SeaweedFS on loopback."""

import gzip
import json
import subprocess
import urllib.request

import duckdb
import pytest
from conftest import wait_until
from gateway import Gateway
from servers import PROGRAMS, free_ports

KEY, SECRET = "reader", "se/cr+et"


class Seaweed:
    def __init__(self, folder):
        identity = {
            "name": KEY,
            "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
            "actions": ["Read", "List"],
        }
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        names = [
            f"{part}.port{kind}"
            for part in ("master", "volume", "filer", "s3")
            for kind in ("", ".grpc")
        ]
        self.ports = dict(zip(names, free_ports(len(names)), strict=True))
        options = [f"-{name}={port}" for name, port in self.ports.items()]
        options += [
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            "-master.telemetry=false",
            "-s3.port.iceberg=0",
        ]
        options += [
            "-master.volumeSizeLimitMB=64",
            "-volume.max=20",
            f"-dir={folder}",
            "-s3",
            f"-s3.config={folder}/s3.json",
        ]
        options += [f"-{part}.localSocket={folder}/{part}.sock" for part in ("filer", "s3")]
        self.process = subprocess.Popen(
            [PROGRAMS / "weed", "server", *options],
            stderr=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            cwd=folder,
        )
        self.endpoint = f"http://127.0.0.1:{self.ports['s3.port']}"

    def is_up(self):
        assert self.process.poll() is None
        try:
            urllib.request.urlopen(self.endpoint + "/status").close()
            self.put("other/probe", b"x")
        except OSError:
            return False
        return True

    def put(self, path, content):
        url = f"http://127.0.0.1:{self.ports['filer.port']}/buckets/lake/{path}"
        urllib.request.urlopen(urllib.request.Request(url, content, method="PUT")).close()


@pytest.fixture(scope="module")
def seaweed(tmp_path_factory):
    server = Seaweed(tmp_path_factory.mktemp("s3"))
    try:
        wait_until(server.is_up)
        yield server
    finally:
        server.process.kill()
        server.process.wait()


def test_a_bucket_reads_like_its_folder(seaweed, shop, scan):
    duckdb.sql(f"COPY (FROM range(300000)) TO '{shop}/numbers.parquet'")
    (shop / "events.jsonl.gz").write_bytes(gzip.compress(b'{"a": 1, "b": {"c": 2}}\n' * 99))
    (shop / "_SUCCESS").write_text("x")
    for file in filter(lambda path: path.is_file(), shop.rglob("*")):
        seaweed.put(f"shop/{file.relative_to(shop)}", file.read_bytes())
    remote = scan(f"s3://{KEY}:{SECRET}@lake/shop?endpoint={seaweed.endpoint}")
    local = scan(shop)
    assert len(local["resources"]) == 5
    assert (remote["resources"], remote["joins"]) == (local["resources"], local["joins"])


def test_the_secret_is_neither_stored_nor_shown(seaweed, serve, state, dovetail, monkeypatch):
    seaweed.put("one/t.csv", b"a,b\n1,2\n")
    daemon = serve(f"s3://{KEY}:{SECRET}@lake/one?endpoint={seaweed.endpoint}").settle()
    assert daemon.crawl("one")["resources_total"] == 0
    seaweed.put("one/t.csv", b"a,b\n1,2\n3,4\n")
    daemon.crawl("one")
    assert daemon.profile("t")["rows"] == 2
    assert daemon.request("POST", "/sources", {"path": f"s3://{KEY}:{SECRET}@lake/x"}).status == 400
    shown = json.dumps(daemon.get("/sources")) + daemon.log.read_text()
    assert SECRET not in shown
    assert not any(SECRET.encode() in file.read_bytes() for file in state.glob("catalog.db*"))

    url = f"s3://{KEY}@lake/one/t.csv?endpoint={seaweed.endpoint}&password_variable=LAKE"
    for secret, exit_code in ((SECRET, 0), ("mistaken", 1)):
        monkeypatch.setenv("LAKE", secret)
        done = dovetail("scan", url)
        assert done.returncode == exit_code
        assert secret not in done.stdout + done.stderr


def test_a_listing_has_more_than_one_page(seaweed, scan):
    for n in range(1100):
        seaweed.put(f"many/part-{n}.csv", f"id,x\n{n},a\n".encode())
    [table] = scan(f"s3://{KEY}:{SECRET}@lake/many?endpoint={seaweed.endpoint}")["resources"]
    assert table["rows"] == 1100


def test_a_busy_bucket_is_asked_again(seaweed, scan):
    seaweed.put("busy/t.csv", b"a,b\n1,2\n")
    with Gateway(seaweed.ports["s3.port"], [503, 200]) as gateway:
        url = f"s3://{KEY}:{SECRET}@lake/busy?endpoint=http://{gateway.address}"
        [table] = scan(url)["resources"]
    assert table["rows"] == 1
