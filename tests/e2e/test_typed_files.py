"""Values that typed files and their libraries make hard to read."""

import datetime
import decimal
import sqlite3

import duckdb
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet
import pytest


def described(report):
    """Each column's type, nulls and extremes, by its table and its name."""
    return {
        f"{each['name']}.{column['name']}": tuple(
            column.get(key) for key in ("type", "nulls", "min", "max")
        )
        for each in report["resources"]
        for column in each["columns"]
    }


def write_arrow(table, path):
    with pa.ipc.new_file(path, table.schema) as file:
        file.write(table)


@pytest.fixture
def read(tmp_path, scan):
    def run(columns, write=write_arrow, name="t.arrow", *options):
        write(pa.table(columns), tmp_path / name)
        return described(scan(tmp_path / name, *options))

    return run


def test_nested_values_keep_their_meaning(read):
    long = decimal.Decimal("12345678901234567.12345678")
    fields = {
        "tier": pa.array(["gold", "iron"]).dictionary_encode(),
        "amount": pa.array([decimal.Decimal(0), long], pa.decimal128(38, 8)),
        "raw": pa.array([b"\xff\x00", b"\xfe\x01"], pa.binary(2)),
    }
    found = read({"s": pa.StructArray.from_arrays(fields.values(), fields.keys())})
    assert found["t/s.tier"] == ("text", 0, "gold", "iron")
    assert found["t/s.amount"][0] == "decimal"
    assert found["t/s.amount"][3] == pytest.approx(float(long))
    assert found["t/s.raw"][2:] == ("fe01", "ff00")


def test_encoded_columns(read):
    found = read(
        {
            "codes": pa.array([5, None, 7]).dictionary_encode(null_encoding="encode"),
            "runs": pa.RunEndEncodedArray.from_arrays([1, 3], [4, None]),
            "documents": pa.RunEndEncodedArray.from_arrays(
                [1, 3], pa.array(["[1]", "[2]"], pa.json_())
            ),
            "views": pa.array([["a"], ["b", "c"], ["a"]], pa.list_view(pa.string())),
            "latin": pa.array([b"a", b"caf\xe9", b"z"]).view(pa.string()),
        }
    )
    assert found["t.codes"] == ("integer", 1, 5, 7)
    assert found["t.runs"] == ("integer", 2, 4, 4)
    assert found["t.documents"] == ("json", 0, "[1]", "[2]")
    assert found["t.views"] == ("json", 0, '["a"]', '["b","c"]')
    assert found["t.latin"] == ("text", 0, "a", "z")


@pytest.mark.parametrize(
    "others", [{}, {"id": range(40_000), "seen": [datetime.datetime(2024, 1, 1)] * 40_000}]
)
def test_orc_timestamps_reach_the_year_9999(read, others):
    ends = [
        datetime.datetime(2020, 1, 1, 0, 0, 0, 250_000),
        None,
        None,
        datetime.datetime(9999, 12, 31),
    ] * 10_000

    def write(table, path):
        pa.orc.write_table(table, path, stripe_size=1024, batch_size=7000)

    found = read({"until": ends, **others}, write, "t.orc")
    assert found["t.until"] == (
        "timestamp",
        20_000,
        "2020-01-01T00:00:00.250",
        "9999-12-31T00:00:00",
    )
    assert not others or found["t.id"] == ("integer", 0, 0, 39_999)


def test_parquet_enumerations_are_text(read):
    def write(table, path):
        pa.parquet.write_table(table, path, store_schema=False)
        # The name, then its converted type and its logical type, both of which say "string".
        before = b"\x05state\x25\x00\x4c\x1c"
        assert before in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(before, b"\x05state\x25\x08\x4c\x4c"))

    assert read({"state": ["OPEN", "SHUT"]}, write, "t.parquet")["t.state"] == (
        "text",
        0,
        "OPEN",
        "SHUT",
    )


def test_floats_as_text_keep_infinities_and_have_no_needless_exponent(read):
    found = read(
        {"x": [100_000.0, float("inf")]},
        pa.parquet.write_table,
        "t.parquet",
        "--set",
        "columns.x.type=text",
    )
    assert found["t.x"] == ("text", 0, "100000", "Infinity")


def test_a_duckdb_file_gives_every_value_as_it_has_it(tmp_path, scan):
    values = {
        "huge": f"{2**128 - 1}::UHUGEINT",
        "modest": "7::HUGEINT",
        "never": "'infinity'::DATE",
        "day": "DATE '2024-02-03'",
        "days": "['infinity'::DATE]",
        "bits": "'0101'::BIT",
        "span": "INTERVAL 3 DAY",
        "zoned": "'10:00:00+02'::TIMETZ",
        "midnight": "TIME '24:00:00'",
        "exact_midnight": "TIME_NS '24:00:00'",
        "either": "[union_value(day := DATE '2024-02-03')]",
        "pair": "row(1, DATE '2024-02-03')",
        "point": "row(1, 2)",
    }
    with duckdb.connect(tmp_path / "a.duckdb") as database:
        database.sql(
            "CREATE VIEW t AS SELECT "
            + ", ".join(f"{sql} AS {name}" for name, sql in values.items())
        )
    found = {
        name.split(".")[-1]: (each[0], each[3])
        for name, each in described(scan(tmp_path / "a.duckdb")).items()
    }
    assert found == {
        "huge": ("text", str(2**128 - 1)),
        "modest": ("decimal", 7),
        "never": ("text", "infinity"),
        "day": ("date", "2024-02-03"),
        "days": ("json", '["infinity"]'),
        "bits": ("text", "0101"),
        "span": ("text", "3 days"),
        "zoned": ("text", "10:00:00+02"),
        "midnight": ("text", "24:00:00"),
        "exact_midnight": ("text", "24:00:00"),
        "either": ("text", "[2024-02-03]"),
        "pair": ("text", "(1, 2024-02-03)"),
        "point": ("text", "(1, 2)"),
    }


@pytest.mark.parametrize("bad_row", [0, 500_000])
def test_a_duckdb_view_that_fails_on_a_huge_cell_fails_alone(tmp_path, scan, bad_row):
    with duckdb.connect(tmp_path / "a.duckdb") as database:
        database.sql("CREATE TABLE t AS SELECT range AS n FROM range(500_001)")
        database.sql(f"""CREATE VIEW v AS SELECT
            CAST(repeat(if(n = {bad_row}, 'x', '1'), if(n = {bad_row}, 40_000_000, 1)) AS INT) AS m FROM t""")
    table, view = scan(tmp_path / "a.duckdb", exit_code=1)["resources"]
    assert table["rows"] == 500_001
    assert view["error"] == "the query failed with DuckDB's Conversion Error"


@pytest.mark.parametrize("setting", ["journal_mode = WAL", "encoding = 'UTF-16le'"])
def test_a_sqlite_file_behind_a_link_is_read_whole(tmp_path, scan, setting):
    writer = sqlite3.connect(tmp_path / "real.db")
    writer.executescript(
        f"PRAGMA {setting}; CREATE TABLE t (n INT, s TEXT); INSERT INTO t VALUES (1, 'é'), (2, 'ü')"
    )
    (tmp_path / "link.db").symlink_to("real.db")
    assert described(scan(tmp_path / "link.db")) == {
        "t.n": ("integer", 0, 1, 2),
        "t.s": ("text", 0, "é", "ü"),
    }
    writer.close()


def test_orc_columns_of_one_name_never_crash(tmp_path, scan):
    for value, exit_code in ((None, 0), (datetime.datetime(9999, 1, 1), 1)):
        table = pa.table([[1], pa.array([value], pa.timestamp("us")), [2]], names=["a", "t", "a"])
        pa.orc.write_table(table, tmp_path / "t.orc")
        assert len(scan(tmp_path / "t.orc", exit_code=exit_code)["resources"]) == 1


def test_floats_show_no_digits_that_they_lack(read):
    assert read({"x": pa.array([0.1, 3e10], pa.float32())})["t.x"] == ("float", 0, 0.1, 3e10)
