"""Real engines on this machine. Each runs a script, and gives the rows of a view as text."""

import json
import os
import sqlite3
import sys
from contextlib import closing

import duckdb
import servers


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
        servers.call("sqlite3", self.folder / view, script=script)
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


class Postgres(servers.Postgres):
    def rows(self, script, view, _fields):
        self.run(script)
        answer = self.run(f'SELECT json_agg(whole_row) FROM "{view}" whole_row')
        return [tuple(row.values()) for row in json.loads(answer, parse_float=str)]


class MySql(servers.MySql):
    def rows(self, script, view, fields):
        self.run(script)
        names = ", ".join("`" + name.replace("`", "``") + "`" for name in fields)
        lines = self.run(f"SELECT json_array({names}) FROM `{view}`").splitlines()
        return [json.loads(line, parse_float=str) for line in lines]


ENGINES = {
    "duckdb": DuckDb,
    "sqlite": Sqlite,
    "hive": Spark,
    "postgresql": Postgres,
    "mysql": MySql,
}
