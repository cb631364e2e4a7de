"""Real database servers on loopback.

`create` makes a database and moves there. `run` gives what a script prints, with tabs between values.
"""

import hashlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
from conftest import PATIENCE, wait_until

PROGRAMS = Path(sys.prefix) / "bin"


def call(program, *arguments, script=None):
    command = [PROGRAMS / program, *map(str, arguments)]
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def printed(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


class Sqlite:
    name = "sqlite"

    def __init__(self, folder):
        self.folder = folder

    def create(self, database):
        self.file = self.folder / f"{database}.sqlite"

    def url(self):
        return str(self.file)

    def run(self, script):
        with closing(sqlite3.connect(self.file)) as connection:
            if script.startswith("SELECT"):
                return printed(connection.execute(script))
            connection.executescript(script)

    def close(self):
        pass


class Server:
    """Database servers are not to run as root, so under root they run as nobody."""

    user = "nobody" if os.getuid() == 0 else None

    def __init__(self, folder):
        self.folder = folder
        (self.port,) = free_ports(1)
        if self.user:
            shutil.chown(folder, self.user)

    def spawn(self, program, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [PROGRAMS / program, *map(str, arguments)]
        return subprocess.Popen(command, user=self.user, cwd=self.folder, **quiet)

    def prepare(self, *command):
        assert self.spawn(*command).wait() == 0

    def create(self, database):
        self.run(f"CREATE DATABASE {database}")
        self.database = database

    def url(self, settings="", user="test"):
        return f"{self.name}://{user}@127.0.0.1:{self.port}/{self.database}?{settings}".rstrip("?")

    def close(self):
        self.process.terminate()
        self.process.wait()


class Postgres(Server):
    name = "postgresql"
    database = "postgres"

    def __init__(self, folder):
        super().__init__(folder)
        self.certificate = folder / "data/server.crt"
        self.prepare("initdb", "-U", "test", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync", "data")
        request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=127.0.0.1 -keyout data/server.key"
        self.prepare("openssl", *request.split(), "-out", self.certificate)
        self.start()

    def start(self):
        settings = ["--timezone=UTC", "--ssl=on", "--fsync=off"]
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        self.process = self.spawn("postgres", "-D", "data", "-k", self.folder, *address, *settings)
        wait_until(lambda: self.spawn("pg_isready", *address).wait() == 0)

    def run(self, script, user="test"):
        address = ["-h", self.folder, "-p", self.port, "-U", user, self.database]
        return call("psql", "-XqAt", "-F", "\t", "-v", "ON_ERROR_STOP=1", *address, script=script)


class MySql(Server):
    name = "mysql"
    database = "mysql"
    installer = "mysqld", "--no-defaults", "--initialize-insecure"
    program = "mysqld", "--no-defaults", "--mysqlx=OFF"

    def __init__(self, folder):
        super().__init__(folder)
        self.socket = folder / "socket"
        data = f"--datadir={folder}/data"
        self.prepare(*self.installer, data)
        address = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.socket}"]
        self.process = self.spawn(*self.program, data, *address, "--local-infile")
        wait_until(self.socket.exists)
        self.run("CREATE USER test; GRANT ALL ON *.* TO test")
        self.create("test")

    def run(self, script):
        options = ["--local-infile", "--default-character-set=utf8mb4", "-Nr", self.database]
        return call("mysql", "--no-defaults", "-S", self.socket, "-uroot", *options, script=script)


class MariaDb(MySql):
    """The system's, since conda-forge has none."""

    installer = (
        "/usr/bin/mariadb-install-db",
        "--no-defaults",
        "--skip-test-db",
        "--auth-root-authentication-method=normal",
    )
    program = "/usr/sbin/mariadbd", "--no-defaults", "--character-set-server=utf8mb4"

    def __init__(self, folder):
        if not Path(self.program[0]).exists():
            pytest.skip("MariaDB's server is not installed")
        super().__init__(folder)


class Trino(Server):
    """A coordinator that does no work itself, and a worker.

    `barred` sees no table, and `filtered` some rows of those named orders. On `tls_port`, `test`
    must give `password`.
    """

    name = "trino"
    database = "memory/default"
    compiler = "-XX:TieredStopAtLevel=1"  # Quick to start, and slow on large tables.
    home = Path(sys.prefix) / "opt/trino-server"

    password = "pass word"

    def __init__(self, folder):
        self.folder = folder
        self.port, self.tls_port, worker_port = free_ports(3)
        everything = ["SELECT", "INSERT", "DELETE", "OWNERSHIP", "GRANT_SELECT"]
        rules = [
            {"user": "test", "privileges": everything},
            {
                "user": "filtered",
                "table": "orders",
                "privileges": ["SELECT"],
                "filter": "total > 5",
            },
            {"user": "filtered|reader", "privileges": ["SELECT"]},
        ]
        schemas = [{"user": "test", "owner": True}]
        (folder / "rules.json").write_text(json.dumps({"tables": rules, "schemas": schemas}))
        self.nodes = [
            self.node("coordinator", self.port, self.set_up_tls()),
            self.node("worker", worker_port),
        ]
        wait_until(self.has_worker)

    def set_up_tls(self):
        """Returns the coordinator's settings for it."""
        self.certificate, key = self.folder / "certificate", self.folder / "key"
        request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=127.0.0.1"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        call("openssl", *request.split(), *names, "-keyout", key, "-out", self.certificate)
        (self.folder / "both.pem").write_text(key.read_text() + self.certificate.read_text())
        hashed = hashlib.pbkdf2_hmac("sha1", self.password.encode(), b"salt", 1000)
        (self.folder / "passwords").write_text(f"test:1000:{b'salt'.hex()}:{hashed.hex()}\n")
        return (
            f"http-server.https.enabled=true\nhttp-server.https.port={self.tls_port}\n"
            f"http-server.https.keystore.path={self.folder}/both.pem\n"
            "http-server.authentication.type=PASSWORD\n"
            "http-server.authentication.allow-insecure-over-http=true\n"
        )

    def node(self, role, port, settings=""):
        folder = self.folder / role
        files = {
            "config": f"coordinator={role == 'coordinator'}\nhttp-server.http.port={port}\n"
            f"discovery.uri=http://127.0.0.1:{self.port}\nplugin.dir={folder}/plugin\n"
            f"node.id={role}\nnode.environment=test\nnode.bind-ip=127.0.0.1\n"
            "node.internal-address=127.0.0.1\nnode-scheduler.include-coordinator=false\n"
            f"internal-communication.shared-secret=test\n{settings}",
            "password-authenticator": "password-authenticator.name=file\n"
            f"file.password-file={self.folder}/passwords",
            "access-control": f"access-control.name=file\nsecurity.config-file={self.folder}/rules.json",
            "catalog/tpch": "connector.name=tpch\ntpch.column-naming=STANDARD",
            "catalog/memory": "connector.name=memory",
            "catalog/hive": "connector.name=hive\nhive.metastore=file\nhive.security=allow-all\n"
            f"hive.metastore.catalog.dir=file:{self.folder}/hive",
        }
        for part in "etc/catalog", "plugin":
            (folder / part).mkdir(parents=True)
        for name, text in files.items():
            (folder / f"etc/{name}.properties").write_text(text)
        for plugin in "tpch", "memory", "hive", "password-authenticators":
            (folder / "plugin" / plugin).symlink_to(self.home / "plugin" / plugin)
        options = [
            self.compiler,
            "-Xmx2G",
            "-Duser.timezone=UTC",
            "-Djdk.attach.allowAttachSelf=true",
        ]
        options += ["-Dconfig=etc/config.properties", "-cp", f"{self.home}/lib/*"]
        with (folder / "log").open("w") as log:
            command = [PROGRAMS / "java", *options, "io.trino.server.TrinoServer"]
            return subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)

    def has_worker(self):
        assert all(node.poll() is None for node in self.nodes)
        time.sleep(1)
        try:
            return self.run("SELECT count(*) FROM tpch.tiny.nation")
        except (OSError, AssertionError):
            return False

    def create(self, database, catalog="memory"):
        self.run(f"CREATE SCHEMA {catalog}.{database}")
        self.database = f"{catalog}/{database}"

    def run(self, script):
        catalog, schema = self.database.split("/")
        headers = {"X-Trino-User": "test", "X-Trino-Catalog": catalog, "X-Trino-Schema": schema}
        rows = []
        for statement in script.split(";\n"):
            url, body = f"http://127.0.0.1:{self.port}/v1/statement", statement.encode()
            while url:
                with urllib.request.urlopen(urllib.request.Request(url, body, headers)) as response:
                    page = json.load(response)
                assert "error" not in page, page["error"]["message"]
                rows += page.get("data", [])
                url, body = page.get("nextUri"), None
        return printed(rows)

    def close(self):
        for node in self.nodes:
            node.kill()
            node.wait()


KINDS = {kind.name: kind for kind in (Sqlite, Postgres, MySql, Trino)} | {"mariadb": MariaDb}


def on(*names):
    """Runs a test with the fixture `database` in each of these, or in all."""
    cases = [
        pytest.param(name, marks=[] if name in ("sqlite", "postgresql") else [pytest.mark.engine])
        for name in names or KINDS
    ]
    return pytest.mark.parametrize("database", cases, indirect=True)
