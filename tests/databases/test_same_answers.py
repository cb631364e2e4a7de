"""Random queries give the same answer in a database as in DuckDB over the table's file."""

import random

import pytest
from servers import on
from tables import by_name, load

WORDS = ["a", "A", "ab", "a ", "É", "é", "b_c", "50%", "[x]", "Zed", "it's", ""]
FORMS = {
    "integer": [
        "{integer} + {integer}",
        "{integer} * {integer}",
        "{integer} % {integer}",
        "abs({integer})",
        "-{integer}",
        "length({text})",
        "bin({integer}, 7)",
        "quarter_of({date})",
        "day_of({date})",
        "days_between({date}, {date})",
        "case when {truth} then {integer} else {integer} end",
        "coalesce({integer}, {integer})",
    ],
    "decimal": [
        "{decimal} + {integer}",
        "{decimal} * 1.5",
        "round({decimal}, 1)",
        "floor({decimal})",
        "bin({decimal}, 2.5)",
    ],
    "text": [
        "upper({text})",
        "trim({text})",
        "left({text}, 1)",
        "right({text}, 2)",
        "{text} || {text}",
        "replace({text}, 'a', 'bb')",
        "text({integer})",
        "nullif({text}, {text})",
    ],
    "date": [
        "week({date})",
        "month({date})",
        "quarter({date})",
        "year({date})",
        "add_days({date}, n)",
        "day(moment)",
    ],
    "truth": [
        "{integer} < {integer}",
        "{decimal} >= {integer}",
        "{text} < {text}",
        "{text} = {text}",
        "{text} like 'a%'",
        "{text} like '_\\_%'",
        "{text} not like '[x]'",
        "contains({text}, {text})",
        "ends_with({text}, 'b')",
        "{date} between '2024-01-01' and {date}",
        "{integer} in (1, 2, {integer})",
        "{text} is null",
        "{truth} and {truth}",
        "{truth} or not {truth}",
        "{integer} / {integer} > 1",
    ],
}
LEAVES = {
    "integer": ["n", "id", "3", "0"],
    "decimal": ["price"],
    "text": ["word", "word", "'a'"],
    "date": ["day"],
    "truth": ["n > 0"],
}


def expression(pick, kind, depth=2):
    if depth == 0 or (kind != "truth" and pick.random() < 0.3):
        return f"({pick.choice(LEAVES[kind])})"
    first, *rest = pick.choice(FORMS[kind]).split("{")
    parts = [part.split("}") for part in rest]
    return (
        "("
        + first
        + "".join(expression(pick, inner, depth - 1) + text for inner, text in parts)
        + ")"
    )


def random_query(pick):
    def value():
        return expression(pick, pick.choice(["integer", "decimal", "text", "date"]))

    query = {"filter": expression(pick, "truth")}
    if pick.random() < 0.5:
        return query | {
            "columns": ["id", value() + " as v"],
            "order_by": ["v" + pick.choice(["", " desc"]), "id"],
            "limit": 40,
        }
    number = expression(pick, pick.choice(["integer", "decimal"]))
    measures = [
        f"{pick.choice(['sum', 'avg'])}({number})",
        f"{pick.choice(['min', 'max', 'count', 'count_distinct'])}({value()})",
    ]
    return query | {
        "group_by": [value()],
        "measures": measures,
        "having": pick.choice(["", "count(*) > 1"]),
    }


def random_table(pick):
    def row(n):
        day = f"{pick.randint(2023, 2024)}-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}"
        cells = [
            pick.randint(-9, 9),
            f"{pick.randint(-999, 999) / 100:.2f}",
            pick.choice(WORDS),
            day,
            f"{day} 23:59:59",
        ]
        return ",".join([str(n), *("" if pick.random() < 0.1 else str(cell) for cell in cells)])

    return "id,n,price,word,day,moment\n" + "\n".join(map(row, range(120)))


@on()
def test_random_queries(database, folder, scan, serve):
    pick = random.Random(7)
    data = folder({"t.csv": random_table(pick)})
    load(database, data, scan(data))
    daemon = serve(data, database.url()).settle()
    resources = daemon.get("/resources")["items"]
    file, table = (
        by_name(r for r in resources if (r["format"] == "csv") == is_file)["t"]["id"]
        for is_file in (True, False)
    )
    engines = []
    for _ in range(40 if database.name == "trino" else 200):
        query = random_query(pick)
        ours, theirs = (daemon.post(f"/resources/{each}/query", **query) for each in (file, table))
        assert theirs["rows"] == [pytest.approx(row, rel=1e-12) for row in ours["rows"]], query
        assert (theirs["types"], theirs["matching_rows"]) == (
            ours["types"],
            ours["matching_rows"],
        ), query
        engines.append(theirs["engine"])
    # SQLite has no decimals, and so leaves many to DuckDB.
    assert engines.count(database.name) >= len(engines) * (0.2 if database.name == "sqlite" else 1)


@on("postgresql", "trino")
def test_a_real_equals_what_is_shown(database, serve):
    database.run("CREATE TABLE t AS SELECT CAST(0.1 AS REAL) AS w")
    daemon = serve(database.url()).settle()
    [table] = daemon.get("/resources")["items"]
    answer = daemon.post(
        f"/resources/{table['id']}/query", filter="w = 0.1 and w > -.5 and w in (0.1, 2, null)"
    )
    assert (answer["engine"], answer["rows"]) == (database.name, [[0.1]])
