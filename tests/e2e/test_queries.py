"""The expression language, the explorer's answers and exports, and what follows THEN."""

import csv
import io
import json
from urllib.parse import urlencode

import openpyxl
import pyarrow.parquet
import pytest

SALES = """id,Sold on,region,total,note,at
1,2023-01-15,east,0.10,=1+1,2024-01-31T23:30:00-02:00
2,2023-01-20,west,0.20,it's,2024-01-01T00:00:00Z
3,2023-03-01,east,10.00,50%,
4,2024-01-02,east,-5.25,,
5,2024-03-31,west,,Émile,
"""
RUNNING = "Sum([total]) THEN Sum([Value]) OVER (AllPrevious([Axis.X]))"


@pytest.fixture
def daemon(serve, folder):
    daemon = serve(folder({"sales.csv": SALES})).settle()
    daemon.sales = "/resources/" + daemon.resources()["sales"]["id"]
    return daemon


def ask(daemon, **query):
    return daemon.post(daemon.sales + "/query", **query)


def test_filters(daemon):
    for condition, ids in {
        "total > 5": [3],
        "TOTAL == 0.1 or not (total is not None)": [1, 5],
        "[Sold on] between '2023-01-20' and '2023-12-31'": [2, 3],
        "year(\"Sold on\") = 2024 and month([Sold on]) = '2024-03-01'": [5],
        "region in ['west'] and id not in (5)": [2],
        "note like '%\\%' or note = 'it''s'": [2, 3],
        "region like 'E%'": [],
        "lower(note) = 'émile' and length(note) = 5": [5],
        "id % 2 = 0 and id / 4 = 0.5": [2],
        "id / 0 is null and -id < -4": [5],
        "case region when 'east' then total else 0 end < 0": [4],
        "day(at) = '2024-02-01'": [1],
        "note = 'x''); DROP TABLE t; --'": [],
    }.items():
        assert ask(daemon, columns=["id"], filter=condition)["rows"] == [[n] for n in ids], (
            condition
        )


def test_an_error_points_at_its_place(daemon):
    for query, detail in [
        ({"filter": "total > 5 and nope"}, "filter, at character 15: there is no column nope"),
        ({"filter": "'é' = 'a"}, "at character 7: this lacks its closing '"),
        ({"filter": "total = region"}, "at character 7: decimal and text do not go together"),
        ({"columns": ["coalesce(1, 1.5, 'a')"]}, "decimal and text do not go together"),
        ({"group_by": ["id"], "measures": ["sum(total) then over()"]}, "at character"),
        ({"filter": "sum(total) > 1"}, "belong in measures"),
        ({"filter": "(" * 5000}, "nested more than 100 deep"),
        ({"columns": ["bin(" * 30 + "id" + ", 2)" * 30]}, "too large"),
        ({"measures": ["id + sum(total)"]}, "id is not in group_by"),
        ({"measures": [RUNNING]}, "needs a grouped or binned axis"),
    ]:
        response = daemon.request("POST", daemon.sales + "/query", query)
        assert (response.status, detail in response.json["detail"]) == (400, True), response.json


def test_counts_order_and_exact_sums(daemon):
    answer = ask(
        daemon, filter="id > 1", order_by=["region desc", "total"], columns=["id"], limit=3
    )
    assert (answer["rows"], answer["matching_rows"], answer["total_rows"]) == (
        [[2], [5], [4]],
        4,
        5,
    )
    answer = ask(
        daemon,
        group_by=["month([Sold on])"],
        measures=["sum(total) as s", "count(distinct region)"],
        having="s > 0",
    )
    assert answer["rows"] == [["2023-01-01", 0.3, 2], ["2023-03-01", 10, 1]]
    assert (answer["columns"][1], answer["time_zone"]) == ("s", "UTC")
    assert ask(daemon, columns=["region"], distinct=True)["rows"] == [["east"], ["west"]]
    assert "3 matching" in daemon.cli("query", "sales", "--filter", "region = 'east'")


def test_then_works_along_the_calendar_in_each_series(daemon):
    def then(formula, *keys):
        measures = [formula if "THEN" in formula else "sum(total) THEN " + formula]
        return [
            row[-1]
            for row in ask(daemon, group_by=["month([Sold on])", *keys], measures=measures)["rows"]
        ]

    assert then(RUNNING) == [0.3, 10.3, 5.05, 5.05]
    assert then(RUNNING, "region") == [0.1, 0.2, 10.1, 4.85, 0.2]
    assert then("[Value] - Sum([Value]) OVER (Previous([Axis.X]))") == [None] * 4
    assert then("[Value] - Sum([Value]) OVER (PreviousYear([Axis.X]))") == [None, None, -5.55, None]
    assert then("Avg([Value]) OVER (LastPeriods(3, [Axis.X]))") == [0.3, 5.15, -5.25, -5.25]
    assert sum(filter(None, then("[Value] / Sum([Value]) OVER (All([Axis.X]))"))) == pytest.approx(
        1
    )


def test_exports_hold_no_formula(daemon):
    def export(format):
        query = json.dumps({"columns": ["note", "total", "Sold on"], "filter": "id in (1, 4)"})
        return daemon.request(
            "GET", f"{daemon.sales}/rows?{urlencode({'format': format, 'query': query})}"
        ).data

    for format, delimiter in {"csv": ",", "tsv": "\t", "psv": "|"}.items():
        rows = list(csv.reader(io.StringIO(export(format).decode()), delimiter=delimiter))
        assert rows == [
            ["note", "total", "Sold on"],
            ["'=1+1", "0.1", "2023-01-15"],
            ["", "-5.25", "2024-01-02"],
        ]
    note, total, day = openpyxl.load_workbook(io.BytesIO(export("xlsx"))).active[2]
    assert (note.value, note.data_type, total.value, str(day.value.date())) == (
        "=1+1",
        "s",
        0.1,
        "2023-01-15",
    )
    assert list(map(str, pyarrow.parquet.read_table(io.BytesIO(export("parquet")))["total"])) == [
        "0.10",
        "-5.25",
    ]


def test_a_sum_over_repeated_rows_warns(serve, shop):
    with (shop / "sales/orders.csv").open("a") as orders:
        orders.write("short\n")
    daemon = serve(shop).settle()
    made = daemon.cli_json("object", "create", "x", "--connect", "orders,customers")["id"]
    for column, repeats in {"total": False, "id": True}.items():
        warnings = " ".join(
            daemon.post(f"/resources/{made}/query", measures=[f"sum({column})"])["warnings"]
        )
        assert ("more than once" in warnings, "rejected" in warnings) == (repeats, True)


def test_filters_are_private_or_public(daemon):
    other = daemon.as_user("other", kind="analyst", data=[{"source": "data"}])
    daemon.cli("filter", "save", "sales", "mine", "--filter", "id = 1")
    daemon.cli("filter", "save", "sales", "ours", "--filter", "id = 2", "--public")
    daemon.cli("filter", "rename", "sales", "ours", "shared")
    (shared,) = other.get(daemon.sales + "/filters")["items"]
    assert other.request("DELETE", f"/filters/{shared['id']}").status == 403
    assert daemon.cli_json("query", "sales", "--saved", "shared", "--column", "id")["rows"] == [[2]]
    daemon.cli("filter", "delete", "sales", "shared")
    assert other.get(daemon.sales + "/filters")["items"] == []


def test_an_export_that_breaks_off_leaves_no_file(serve, folder, tmp_path):
    daemon = serve(folder({"t.csv": "id\n" + "".join(f"{n}\n" for n in range(1_000_000))})).settle()
    file = tmp_path / "rows.csv"
    file.write_text("as it was")
    complaint = daemon.cli(
        "query", "t", "--limit", 0, "--column", "id * 10000000000000", "--output", file, exit_code=1
    )
    assert "broke its answer off" in complaint
    assert file.read_text() == "as it was"


def test_a_single_precision_float_equals_what_is_shown(serve, tmp_path):
    weights = pyarrow.array([-0.1, 0.1, 0.7, 2.5], pyarrow.float32())
    pyarrow.parquet.write_table(pyarrow.table({"w": weights}), tmp_path / "t.parquet")
    daemon = serve(tmp_path / "t.parquet").settle()
    for condition, found in {
        "w = 0.1": [0.1],
        "0.1 >= w": [-0.1, 0.1],
        "w in (-0.1, .7, 2, null)": [-0.1, 0.7],
        "w between 0.1 and 0.7": [0.1, 0.7],
    }.items():
        assert daemon.cli_json("query", "t", "--filter", condition)["rows"] == [[w] for w in found]


def test_the_command_line_keeps_every_digit(serve, folder):
    numbers = ["12345678901234567.89", "123456789012345678901234567890", "19.99", "-0.1"]
    note = '"1.5 \\"", 2e3"'
    daemon = serve(folder({"t.csv": f"a,b,c,d,note\n{','.join(numbers)},{note}\n"})).settle()
    assert daemon.cli("query", "t").splitlines()[1].split()[:4] == numbers
    answer = json.loads(
        daemon.cli("query", "t", "--format", "json"), parse_float=str, parse_int=str
    )
    assert answer["rows"] == [[*numbers, '1.5 \\", 2e3']]
    assert f"[[{','.join(numbers)}," in daemon.cli("query", "t", "--format", "json")
