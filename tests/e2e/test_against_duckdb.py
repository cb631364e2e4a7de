"""Profiles against the same figures from plain SQL."""

import math
from decimal import Decimal

import duckdb
import pytest

NULL_WORDS = "('', 'na', 'n/a', '#n/a', '<na>', 'null', 'none', '\\n')"
SQL_TYPES = {
    "boolean": "BOOLEAN",
    "integer": "HUGEINT",
    "decimal": "DOUBLE",
    "float": "DOUBLE",
    "date": "DATE",
    "time": "TIME",
    "timestamp": "TIMESTAMPTZ",
}


@pytest.fixture
def sql():
    connection = duckdb.connect()
    connection.execute("SET TimeZone = 'UTC'")
    return connection


def check_column(sql, value, column):
    """`value` is SQL for the column's values in the table `t`."""
    kind = SQL_TYPES.get(column["type"], "VARCHAR")
    numeric = kind in ("HUGEINT", "DOUBLE")
    # DuckDB's deviation goes through doubles, which lose the differences between huge numbers.
    mean, stddev = ("avg(v)", "stddev(v - least)") if numeric else ("NULL", "NULL")
    ours = [None if column.get(end) is None else str(column[end]) for end in ("min", "max")]
    ours = [None, None] if column.get("masked") else ours
    nulls, distinct, same_ends, mean, stddev = sql.execute(
        f"""SELECT count(*) - count(v), count(DISTINCT v),
              min(v) IS NOT DISTINCT FROM ?::{kind} AND max(v) IS NOT DISTINCT FROM ?::{kind},
              {mean}, {stddev}
            FROM (SELECT ({value})::{kind} v, min(v) OVER () least FROM t)""",
        ours,
    ).fetchone()
    assert column["nulls"] == nulls
    counted = column["distinct"]
    if counted["exact"]:
        assert counted["value"] == distinct
    else:
        assert counted["low"] <= distinct <= counted["high"]
    if column.get("masked"):
        return
    assert same_ends
    for name, figure in (("mean", mean), ("stddev", stddev)):
        assert figure is None or math.isclose(column[name], figure, rel_tol=1e-9, abs_tol=1e-9)


def check_csv(sql, file, resource):
    names = ", ".join(f"'c{index}': 'VARCHAR'" for index in range(len(resource["columns"])))
    sql.execute(
        f"""CREATE OR REPLACE TABLE t AS FROM read_csv(?, auto_detect = false, header = true,
              delim = ',', quote = '"', escape = '"', columns = {{{names}}})""",
        [str(file)],
    )
    assert resource["rejected_rows"] == 0
    assert resource["rows"] == sql.execute("SELECT count(*) FROM t").fetchone()[0]
    for index, column in enumerate(resource["columns"]):
        if any(each["column"] == column["name"] for each in resource.get("notations", [])):
            continue
        value = f"c{index}"
        if column["type"] != "text":
            value = f"CASE WHEN lower(trim({value})) NOT IN {NULL_WORDS} THEN trim({value}) END"
        print(file, column["name"])
        check_column(sql, value, column)


def test_every_corpus_table_agrees_with_duckdb(scan, sql, corpus):
    report = scan(corpus / "joins", "--threads", 2)
    assert report == scan(corpus / "joins", "--threads", 1)
    tables = [each for each in report["resources"] if "/tables/" in each["name"]]
    assert len(tables) == len(list(corpus.glob("joins/*/tables/*.csv")))
    for resource in tables:
        check_csv(sql, corpus / "joins" / f"{resource['name']}.csv", resource)


MANY_TYPES = """SELECT
    i id, (i % 200 - 100)::TINYINT small, (18446744073709551615 - i)::UBIGINT huge,
    if(i % 7 = 0, NULL, hash(i) % 30000)::INT gaps, i % 3 = 0 flag,
    (hash(i) % 1000000 / 100)::DECIMAL(9, 2) price, (i * 1.5)::DECIMAL(38, 18) wide,
    hash(i) % 100000 / 7 ratio, DATE '1950-01-01' + (hash(i) % 20000)::INT born,
    TIMESTAMP '2020-01-01' + to_milliseconds(i * 7001) seen,
    TIME '00:00:00' + to_seconds(i) clock, md5(i::VARCHAR)::UUID guid,
    ['a', 'é', 'a longer label'][1 + i % 3] tag, if(i % 5 = 0, NULL, 'né ' || hash(i)) note,
    if(i < 20000, 'early', repeat('x', i % 40) || i) late, NULL::VARCHAR empty
  FROM range(50000) r(i)"""


@pytest.mark.parametrize("version", ["V1", "V2"])
def test_parquet_and_csv_of_many_types_agree_with_duckdb(scan, sql, tmp_path, version):
    sql.execute(f"CREATE TABLE t AS {MANY_TYPES}")
    options = f"(ROW_GROUP_SIZE 20000, PARQUET_VERSION {version})"
    sql.execute(f"COPY t TO '{tmp_path}/typed.parquet' {options}; COPY t TO '{tmp_path}/plain.csv'")
    report = scan(tmp_path, "--threads", 2)
    assert report == scan(tmp_path, "--threads", 1)
    plain, typed = report["resources"]
    for from_text, column in zip(plain["columns"], typed["columns"], strict=True):
        print(column["name"])
        check_column(sql, f'"{column["name"]}"', column)
        check_column(sql, f'"{column["name"]}"', from_text)
        assert from_text["type"] == column["type"].replace("float", "decimal")
    assert (
        Decimal(typed["columns"][2]["sum"]) == sql.execute("SELECT sum(huge) FROM t").fetchone()[0]
    )


def test_a_damaged_parquet_file_fails_alone(scan, sql, tmp_path):
    sql.execute(f"COPY ({MANY_TYPES}) TO '{tmp_path}/good.parquet'")
    good = (tmp_path / "good.parquet").read_bytes()
    (tmp_path / "cut.parquet").write_bytes(good[: len(good) // 2])
    (tmp_path / "holed.parquet").write_bytes(good[:4] + bytes(100_000) + good[100_004:])
    statuses = {item["name"]: item["status"] for item in scan(tmp_path, exit_code=1)["resources"]}
    assert statuses == {"cut": "failed", "good": "ok", "holed": "failed"}
