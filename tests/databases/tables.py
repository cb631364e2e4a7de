"""Puts CSV files into a database."""

import csv
from itertools import batched

TYPES = {
    "integer": "BIGINT",
    "decimal": "DECIMAL(18, 2)",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP(6)",
    "text": "VARCHAR(500)",
}


def literal(text, kind):
    if not text:
        return "NULL"
    if kind in ("integer", "decimal"):
        return text
    return str(text[0] in "tTyY") if kind == "boolean" else "'" + text.replace("'", "''") + "'"


def load(server, folder, report):
    """`report` is the scan of the folder, which says what the types are."""
    for table in report["resources"]:
        name = table["name"].split("/")[-1]
        kinds = [column["type"] for column in table["columns"]]
        columns = [f"{column['name']} {TYPES[column['type']]}" for column in table["columns"]]
        statements = [f"CREATE TABLE {name} ({', '.join(columns)})"]
        with (folder / f"{table['name']}.csv").open(newline="") as file:
            _, *rows = csv.reader(file)
        for some in batched(rows, 2000):
            values = "VALUES " + ",".join(f"({','.join(map(literal, row, kinds))})" for row in some)
            if server.name == "trino":
                casts = ",".join(f"CAST(c{n} AS {TYPES[kind]})" for n, kind in enumerate(kinds))
                names = ",".join(f"c{n}" for n in range(len(kinds)))
                values = f"SELECT {casts} FROM ({values}) t({names})"
            statements.append(f"INSERT INTO {name} {values}")
        server.run(";\n".join(statements))


def short(name):
    return name.replace("/", ".").split(".")[-1]


def by_name(items):
    return {short(item["name"]): item for item in items}


def edges(joins, **wanted):
    def side(side):
        return short(side["resource"]) + "." + "+".join(side["columns"])

    return {
        side(join["from"]) + " > " + side(join["to"])
        for join in joins
        if (wanted or {"kind": "foreign_key"}).items() <= join.items()
    }
