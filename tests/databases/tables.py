"""Puts CSV files into a database."""

import csv
import json
from itertools import batched

TYPES = {
    "integer": "BIGINT",
    "decimal": "DECIMAL(18, 2)",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP(6)",
    "text": "VARCHAR(500)",
}


def plain(text, kind):
    return str(text[0] in "tTyY") if text and kind == "boolean" else text or None


def literal(text, kind):
    if not text:
        return "NULL"
    if kind in ("integer", "decimal", "boolean"):
        return plain(text, kind)
    return "'" + text.replace("'", "''") + "'"


def as_values(rows, kinds):
    return "VALUES " + ",".join(f"({','.join(map(literal, row, kinds))})" for row in rows)


def as_unpacked_json(rows, kinds):
    """Trino takes many seconds to plan a long list of values."""
    text = literal(json.dumps([list(map(plain, row, kinds)) for row in rows]), "text")
    casts = ",".join(f"CAST(r[{n}] AS {TYPES[kind]})" for n, kind in enumerate(kinds, 1))
    return f"SELECT {casts} FROM UNNEST(CAST(json_parse({text}) AS ARRAY(ARRAY(VARCHAR)))) t(r)"


def load(server, folder, report):
    """`report` is the scan of the folder, which says what the types are."""
    for table in report["resources"]:
        name = table["name"].split("/")[-1]
        kinds = [column["type"] for column in table["columns"]]
        columns = [f"{column['name']} {TYPES[column['type']]}" for column in table["columns"]]
        statements = [f"CREATE TABLE {name} ({', '.join(columns)})"]
        with (folder / f"{table['name']}.csv").open(newline="") as file:
            _, *rows = csv.reader(file)
        spell = as_unpacked_json if server.name == "trino" else as_values
        statements += [f"INSERT INTO {name} {spell(some, kinds)}" for some in batched(rows, 2000)]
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
