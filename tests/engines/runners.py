"""Real engines on this machine. Each runs a script, and gives the rows of a view as text."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import duckdb
from conftest import PATIENCE, wait_until

PROGRAMS = Path(sys.prefix) / "bin"


def call(program, *arguments, script=None):
    done = subprocess.run(
        [PROGRAMS / program, *map(str, arguments)],
        input=script,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


class Engine:
    def __init__(self, folder):
        self.folder = folder

    def close(self):
        pass


class DuckDb(Engine):
    def rows(self, script, view, _fields):
        with duckdb.connect() as connection:
            connection.execute("SET TimeZone = 'UTC'")
            return (
                connection.execute(script)
                .sql(f'SELECT COLUMNS(*)::VARCHAR FROM "{view}"')
                .fetchall()
            )


class Sqlite(Engine):
    def rows(self, script, view, _fields):
        call("sqlite3", self.folder / view, script=script)
        with closing(sqlite3.connect(self.folder / view)) as connection:
            return connection.execute(f'SELECT * FROM "{view}"').fetchall()


class Spark(Engine):
    def __init__(self, folder):
        from pyspark.sql import SparkSession

        os.environ.update(SPARK_LOCAL_IP="127.0.0.1", JAVA_HOME=f"{sys.prefix}/lib/jvm")
        settings = {
            "spark.driver.extraJavaOptions": f"-Dderby.system.home={folder}",
            "spark.sql.warehouse.dir": str(folder / "warehouse"),
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.shuffle.partitions": 1,
            "spark.ui.enabled": False,
        }
        self.session = (
            SparkSession.builder.master("local[1]")
            .config(map=settings)
            .enableHiveSupport()
            .getOrCreate()
        )

    def rows(self, script, view, _fields):
        for statement in script.split(";\n")[:-1]:
            self.session.sql(statement)
        table = self.session.table(view.replace("-", "_"))
        table = table.toDF(*[f"c{n}" for n in range(len(table.columns))])
        return table.selectExpr([f"CAST({name} AS STRING)" for name in table.columns]).collect()

    def close(self):
        self.session.stop()


class Server(Engine):
    """Database servers are not to run as root, so under root they run as nobody."""

    user = "nobody" if os.getuid() == 0 else None

    def prepare(self, program, *arguments):
        if self.user:
            shutil.chown(self.folder, self.user)
        subprocess.run(
            [PROGRAMS / program, *arguments],
            check=True,
            capture_output=True,
            user=self.user,
            cwd=self.folder,
        )

    def start(self, program, *arguments):
        self.process = subprocess.Popen(
            [PROGRAMS / program, *arguments],
            stderr=subprocess.DEVNULL,
            user=self.user,
            cwd=self.folder,
        )

    def close(self):
        self.process.terminate()
        self.process.wait()


class Postgres(Server):
    def __init__(self, folder):
        self.folder = folder
        self.prepare("initdb", "-U", "test", "-E", "UTF8", "--no-sync", "data")
        self.start("postgres", "-D", "data", "-k", folder, "-h", "", "-c", "timezone=UTC")
        wait_until(
            lambda: subprocess.run([PROGRAMS / "pg_isready", "-q", "-h", folder]).returncode == 0
        )

    def rows(self, script, view, _fields):
        client = [
            "psql",
            "-XqAt",
            "-h",
            self.folder,
            "-U",
            "test",
            "-v",
            "ON_ERROR_STOP=1",
            "postgres",
        ]
        call(*client, script=script)
        answer = call(*client, script=f'SELECT json_agg(whole_row) FROM "{view}" whole_row')
        return [tuple(row.values()) for row in json.loads(answer, parse_float=str)]


class MySql(Server):
    def __init__(self, folder):
        self.folder = folder
        self.socket = folder / "socket"
        server = ["mysqld", "--no-defaults", f"--datadir={folder}/data"]
        self.prepare(*server, "--initialize-insecure")
        self.start(
            *server,
            "--skip-networking",
            "--mysqlx=OFF",
            "--local-infile",
            f"--socket={self.socket}",
        )
        wait_until(self.socket.exists)
        self.run("CREATE DATABASE test")

    def run(self, script, *arguments):
        return call(
            "mysql",
            "--no-defaults",
            "-S",
            self.socket,
            "-u",
            "root",
            "--local-infile",
            "--default-character-set=utf8mb4",
            "-Nr",
            *arguments,
            script=script,
        )

    def rows(self, script, view, fields):
        self.run(script, "test")
        names = ", ".join("`" + name.replace("`", "``") + "`" for name in fields)
        return [
            json.loads(line, parse_float=str)
            for line in self.run(f"SELECT json_array({names}) FROM `{view}`", "test").splitlines()
        ]


ENGINES = {
    "duckdb": DuckDb,
    "sqlite": Sqlite,
    "hive": Spark,
    "postgresql": Postgres,
    "mysql": MySql,
}
