"""Files as people really have them."""

import bz2
import csv
import datetime
import gzip
import json
import subprocess
import sys
import zipfile

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet
import pytest
import xlwt
from conftest import BINARY, ROOT

CLEAN = """id,name,day,amount,active
1,Zoë Müller,2024-01-15,1234.5,true
2,"Groß, Ännchen",2024-02-03,-20.25,false
3,"Say ""grüß"" dich",2024-03-28,1000000,true
4,René,2024-12-01,7.1,false
"""
ROWS = list(csv.reader(CLEAN.splitlines()))


def figures(resource):
    keys = ("name", "type", "nulls", "distinct", "min", "max", "sum")
    return resource["rows"], [[column.get(key) for key in keys] for column in resource["columns"]]


def columns(resource):
    return {column["name"]: column for column in resource["columns"]}


@pytest.fixture
def read(tmp_path, scan):
    """Scans one file, and returns its resources by name."""

    def run(name, content, *options, exit_code=0):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = scan(path, *options, exit_code=exit_code)
        return {each["name"]: each for each in report["resources"]}

    return run


def written(delimiter, quote='"', escape=None, **spellings):
    def field(text):
        if delimiter not in text and quote not in text:
            return text
        return quote + text.replace(quote, (escape or quote) + quote) + quote

    rows = [list(row) for row in ROWS]
    for name, values in spellings.items():
        for row, value in zip(rows[1:], values, strict=True):
            row[ROWS[0].index(name)] = value
    return "".join(delimiter.join(map(field, row)) + "\n" for row in rows)


SAME_TABLE = {
    "space": written(" "),
    "rare delimiter": written("~"),
    "single quotes": "".join(",".join(f"'{cell}'" for cell in row) + "\n" for row in ROWS),
    "backslashes": written(",", escape="\\"),
    "sep line": "sep=|\n" + written("|"),
    "padding": CLEAN.replace(",", ", ").replace("Groß,  ", "Groß, "),
    "details above": "Exported,2024-05-01,,,\nBy,Finance,,,\n\n" + CLEAN,
    "comments": "# made by a script, version 2\n" + CLEAN,
    "units row": CLEAN.replace("\n", "\n,,(date),(EUR),\n", 1),
    "totals and notes": CLEAN + "Total,,,1001221.35,\n\nSource: the ledger\n",
    "repeated header": CLEAN.replace("\n3,", "\nid,name,day,amount,active\n3,"),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "german": written(
        ";",
        day=["15.01.2024", "03.02.2024", "28.03.2024", "01.12.2024"],
        amount=["1.234,50 €", "-20,25 €", "1.000.000,00 €", "7,10 €"],
        active=["WAHR", "FALSCH", "WAHR", "FALSCH"],
    ),
    "american": written(
        ",",
        day=["1/15/2024", "2/3/2024", "3/28/2024", "12/1/2024"],
        amount=["$1,234.50", "($20.25)", "$1,000,000.00", "$7.10"],
        active=["Y", "N", "Y", "N"],
    ),
    "short years": written(";", day=["15.01.24", "03.02.24", "28.03.24", "01.12.24"]),
    "month names": written(",", day=["15 Jan 2024", "Feb 3, 2024", "28-Mar-24", "1 December 2024"]),
}


@pytest.mark.parametrize("way", SAME_TABLE)
def test_each_way_of_saving_gives_the_same_table(read, way):
    assert figures(read("t.csv", SAME_TABLE[way])["t"]) == figures(read("t.csv", CLEAN)["t"])


@pytest.mark.parametrize(
    ("prices", "total", "warns"),
    [
        (["1,50", "2,75", "3"], 14_100, False),
        (["1.5", "2.75", "3"], 913.2, False),
        ("abc", 913.2, True),
    ],
)
def test_points_mark_thousands_beside_decimal_commas(read, prices, total, warns):
    rows = map(";".join, zip(["1.200", "900", "12.000"], prices, strict=True))
    text = "count;price\n" + "\n".join(rows)
    table = read("t.csv", text)["t"]
    assert (table["columns"][0]["sum"], bool(table["warnings"])) == (total, warns)
    told = read("t.csv", text, "--set", "columns.count.notation=decimal_point")["t"]
    assert (told["columns"][0]["sum"], told["warnings"]) == (913.2, [])


@pytest.mark.parametrize(
    "cells", [['" $1,234.50 "', " $-   ", " $  7.00 "], ["1.234,50 €", " -   € ", "7,00 €"]]
)
def test_the_accounting_format_has_a_dash_for_zero(read, cells):
    [_, amount] = read("t.csv", "n;amount\n" + "".join(f"x;{cell}\n" for cell in cells))["t"][
        "columns"
    ]
    assert (amount["min"], amount["nulls"], amount["sum"]) == (0, 0, 1241.5)


def test_points_stay_decimal_between_other_delimiters(read):
    doubted = read("t.csv", 'weight,sizes\n1.250,"38,40"\n2.375,"40,42"\n')["t"]
    assert (doubted["columns"][0]["sum"], len(doubted["warnings"])) == (3.625, 1)
    plain = read("t.tsv", "weight\tprice\n1.250\t1,200\n2.375\t12,000\n")["t"]
    assert ([each["sum"] for each in plain["columns"]], plain["warnings"]) == ([3.625, 13_200], [])


def test_one_column_may_hold_commas(read):
    years = read("t.csv", "Sales\n2019,500\n2020,650\n2021,700\n")["t"]
    assert len(years["columns"]) == 2 and "set delimiter to ;" in years["warnings"][0]
    [amount] = read("t.csv", "amount\n1,5\n2,75\nNA\n10\n")["t"]["columns"]
    assert (amount["name"], amount["sum"]) == ("amount", 14.25)
    names = "name\nAda, Eve\nBo, Fay\nCy, Gil\n"
    assert "set delimiter to ;" in read("t.csv", names)["t"]["warnings"][0]
    assert read("t.csv", names, "--set", "delimiter=;")["t"]["rows"] == 3


def test_day_and_month_are_settled_by_the_whole_column_or_not_at_all(read):
    days = [f"{d}/{m}/{y}" for y in range(1950, 2020) for m in range(1, 13) for d in range(1, 13)]
    unsettled = read("t.csv", "day\n" + "\n".join(days))["t"]
    assert unsettled["columns"][0]["type"] == "text"
    assert "day or the month first" in unsettled["warnings"][0]

    days.insert(5000, "1/13/2030")
    assert read("t.csv", "day\n" + "\n".join(days))["t"]["columns"][0]["max"] == "2030-01-13"

    told = read("t.csv", "day\n1/2/2024\n", "--set", "columns.day.notation=day_first")["t"]
    assert told["columns"][0]["min"] == "2024-02-01"


@pytest.mark.parametrize(
    "values",
    [
        ["$5", "€6"],
        ["555 123 456", "556 124 457"],
        ["F", "F"],
        ["1.2.10", "1.3.11"],
        ["10.04.01", "22.04.03"],
        ["a b", "c d"],
    ],
)
def test_what_only_looks_like_a_notation_stays_text(read, values):
    table = read("t.csv", "value\n" + "\n".join(values * 3))["t"]
    assert [(c["name"], c["type"]) for c in table["columns"]] == [("value", "text")]


def test_a_legacy_byte_far_down_loses_no_row(read):
    text = "id,city\n" + "1,Paris\n" * 50_000 + "2,Besançon et Orléans à côté\n"
    table = read("t.csv", text.encode("cp1252"))["t"]
    assert (table["rows"], table["rejected_rows"]) == (50_001, 0)
    assert columns(table)["city"]["min"] == "Besançon et Orléans à côté"


def test_short_rows_get_nulls_and_a_sparse_last_row_is_data(read):
    table = read("t.csv", "name,age,town\nAnn,3,Rome\nBob,4\nCy,5,Oslo\nDi,,\n")["t"]
    assert (table["rows"], columns(table)["town"]["nulls"]) == (4, 2)
    assert "too few fields" in table["warnings"][0]


def test_packed_files_and_what_is_passed_over(tmp_path, scan):
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "plain.csv").write_text(CLEAN)
    (folder / "a.csv.gz").write_bytes(
        gzip.compress(CLEAN[:50].encode()) + gzip.compress(CLEAN[50:].encode())
    )
    (folder / "b.csv.bz2").write_bytes(bz2.compress(CLEAN.encode()))
    (folder / "c.csv.zst").write_bytes(pa.compress(CLEAN.encode(), "zstd", asbytes=True))
    with zipfile.ZipFile(folder / "d.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("d.csv", "in/e.txt", "__MACOSX/f.csv", "photo.png"):
            archive.writestr(name, CLEAN)
    for name in ("_SUCCESS", "~$book.xlsx", "readme.txt"):
        (folder / name).write_text("Just a few words.\n")
    report = scan(folder)
    assert [each["name"] for each in report["resources"]] == ["a", "b", "c", "d", "d/in/e", "plain"]
    assert all(figures(each) == figures(report["resources"][-1]) for each in report["resources"])
    assert [each["path"] for each in report["sources"][0]["skipped"]] == [
        "d.zip/photo.png",
        "readme.txt",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.csv.gz", gzip.compress(CLEAN.encode() * 99)[:-30], "runcated"),
        ("bomb.csv.gz", gzip.compress(b"a" * 2**20) * 100, "limit of 32 MiB"),
        ("rows.csv.gz", gzip.compress(b"1\n" * 2**22) * 50, "500 times"),
        ("bad.zip", b"PK nothing", "unzipped"),
        ("bad.xlsx", b"<html>", "not a workbook"),
        ("deep.json", b"[" + b'{"a":' * 5000 + b"1" + b"}" * 5000 + b"]", "64 levels"),
        ("wide.jsonl", json.dumps({f"k{n}": 1 for n in range(30_000)}).encode(), "20,000"),
        ("cut.json", b'[{"a": 1}, {"a"', "never closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_and_oversized_files_are_refused_with_the_cause(read, name, content, cause):
    (resource,) = read(name, content, exit_code=1).values()
    assert cause in resource["error"]


TWEETS = [
    {"id": 2**70, "user": {"name": "ann"}, "tags": [{"text": "a"}, {"text": 'b"'}], "at": [1.5, 2]},
    {"id": 2, "user": {"name": "bob"}, "tags": {"text": "c"}, "votes": {"101": 1, "202": 5}},
    {"id": 3, "tags": [], "late": "é"},
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", json.dumps(TWEETS, indent=2)),
        ("t.json", json.dumps({"meta": {"page": 1}, "result": {"items": TWEETS}})),
        ("t.json", "\n".join(map(json.dumps, TWEETS))),
        ("t.json", "".join(json.dumps(each, indent=1) for each in TWEETS)),
        ("t.jsonl", "\r\n\r\n".join(map(json.dumps, TWEETS))),
    ],
    ids=["array", "wrapper", "lines", "sequence", "jsonl"],
)
def test_nested_json_becomes_subtables(read, name, text):
    tables = read(name, text)
    assert {name: (each["rows"], list(columns(each))) for name, each in tables.items()} == {
        "t": (3, ["id", "at", "late", "_row"]),
        "t/tags": (3, ["_row", "_parent", "text"]),
        "t/user": (2, ["_row", "_parent", "name"]),
        "t/votes": (2, ["_row", "_parent", "_key", "value"]),
    }
    assert columns(tables["t"])["id"]["max"] == 2**70
    assert columns(tables["t"])["at"]["min"] == "[1.5,2]"
    assert {each["value"] for each in columns(tables["t/tags"])["text"]["top_values"]} <= {
        "a",
        'b"',
        "c",
    }
    assert columns(tables["t/votes"])["value"]["sum"] == 6


def test_flattening_and_bad_lines(read):
    lines = [json.dumps(TWEETS[0]), '{"id": 7', '"tags": 1}', '{"id": oops}', json.dumps(TWEETS[1])]
    tables = read("t.jsonl", "\n".join(lines), "--set", "flatten=true")
    assert list(tables) == ["t", "t/tags", "t/votes"]
    assert columns(tables["t"])["user.name"]["max"] == "bob"
    assert [each["line"] for each in tables["t"]["rejections"]] == [2, 3, 4]
    assert tables["t"]["rows"] == 2


def test_subtables_join_to_their_parent_also_in_collections(tmp_path, serve):
    folder = tmp_path / "data"
    folder.mkdir()
    for part in (1, 2):
        orders = [
            {"no": 10_000 * part + n, "lines": [{"qty": q} for q in range(n % 4)]}
            for n in range(8000)
        ]
        (folder / f"orders_{part}.jsonl").write_text("\n".join(map(json.dumps, orders)))
        pyarrow.parquet.write_table(
            pa.Table.from_pylist(orders), folder / f"typed_{part}.parquet", row_group_size=3000
        )
    daemon = serve(folder).settle()
    for name in ("orders", "typed"):
        parent, child = (daemon.resources()[each]["id"] for each in (name, name + "/lines"))
        (join,) = (
            j for j in daemon.get(f"/resources/{child}/joins")["items"] if j["origin"] == "declared"
        )
        assert (join["stats"]["cardinality"], join["stats"]["overlap"]["from"]) == ("many_one", 1)
        sides = {
            "from": {"resource": child, "columns": ["_parent"]},
            "to": {"resource": parent, "columns": ["_row"]},
        }
        daemon.post("/data-objects", name=name + "_all", base=child, joins=[sides])
        daemon.run_job(type="profile", resource=daemon.resources()[name + "_all"]["id"])
        joined = daemon.profile(name + "_all")
        assert joined["rows"] == 24_000
        script = daemon.get(f"/resources/{joined['id']}/sql?dialect=duckdb")
        assert len(duckdb.connect().execute(script).table(name + "_all")) == 24_000
        total = sum((10_000 * part + n) * (n % 4) for part in (1, 2) for n in range(8000))
        assert next(c for c in joined["columns"] if c["name"].endswith("no"))["sum"] == total
    assert daemon.crawl()["resources_total"] == 0


def test_arrow_and_orc_read_like_parquet(tmp_path, read):
    table = pa.table(
        {"n": range(40_000), "word": ["007", None] * 20_000, "pair": [{"a": "12"}] * 40_000}
    )
    pyarrow.parquet.write_table(table, tmp_path / "t.parquet")
    pyarrow.orc.write_table(table, tmp_path / "t.orc")
    packed = pa.ipc.IpcWriteOptions(compression="lz4")
    with pa.ipc.new_file(tmp_path / "t.arrow", table.schema, options=packed) as file:
        file.write(table)
    with pa.ipc.new_stream(tmp_path / "t.arrows", table.schema) as stream:
        stream.write(table)
    expected = read("t.parquet", None)
    assert columns(expected["t/pair"])["a"]["type"] == "text"
    for name in ("t.arrow", "t.arrows", "t.orc"):
        assert list(map(figures, read(name, None).values())) == list(
            map(figures, expected.values())
        )


def typed_rows():
    yield ROWS[0]
    for number, name, day, amount, active in ROWS[1:]:
        yield [int(number), name, datetime.date.fromisoformat(day), float(amount), active == "true"]


@pytest.mark.parametrize("epoch", [datetime.datetime(1899, 12, 30), datetime.datetime(1904, 1, 1)])
def test_a_report_sheet_reads_like_the_clean_table(tmp_path, read, epoch):
    book = openpyxl.Workbook()
    book.epoch = epoch
    sheet = book.active
    sheet.title = "Sales"
    sheet.append(["Quarterly report"])
    sheet.merge_cells("A1:F1")
    sheet.append([])
    for row in typed_rows():
        sheet.append([None, *row])
    sheet.append([None, None, None, None, "=SUM(E4:E7)", None])
    sheet["B8"] = "All"
    book.create_sheet("Empty")
    book.save(tmp_path / "book.xlsx")
    (table,) = read("book.xlsx", None).values()
    assert (table["name"], table["dialect"]["preamble_rows"]) == ("book/Sales", 2)
    assert figures(table) == figures(read("t.csv", CLEAN)["t"])
    assert any("no cached value" in each for each in table["warnings"])
    assert figures(read("book.xlsx", None, "--set", "range=B3:C5")["book/Sales"])[0] == 2


def test_stacked_tables_and_subtotals_are_named(tmp_path, read):
    book = openpyxl.Workbook()
    for row in (["town", "n"], ["a", 1], ["Subtotal", 1], ["b", 2], [], ["kind", "size"], ["x", 5]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    warnings = " ".join(read("book.xlsx", None)["book/Sheet"]["warnings"])
    assert "row 3 looks like a subtotal" in warnings
    assert "begin in row 6" in warnings


def test_xls(tmp_path, read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Old")
    for r, row in enumerate(typed_rows()):
        for c, cell in enumerate(row[:4]):
            sheet.write(
                r, c, cell, xlwt.easyxf(num_format_str="YYYY-MM-DD" if c == 2 else "General")
            )
    book.save(tmp_path / "book.xls")
    rows, clean = figures(read("t.csv", CLEAN)["t"])
    assert figures(read("book.xls", None)["book/Old"]) == (rows, clean[:4])


def test_overrides_outlive_crawls_and_hold_in_exports(folder, serve):
    data = folder({"t.csv": "code,price,secret,day\n7,1.5,x,01/02/2024\n8,free,y,03/04/2024\n"})
    daemon = serve(data).settle()
    settings = [
        "code.type=text",
        "price.type=decimal",
        "price.name=cost",
        "secret.hidden=true",
        "day.notation=month_first",
    ]
    daemon.cli(
        "override", "t", *(part for each in settings for part in ("--set", "columns." + each))
    )
    with (data / "t.csv").open("a") as file:
        file.write("9,2,z,05/06/2024\n")
    daemon.crawl()
    assert "read as nulls: 1" in daemon.profile("t")["warnings"][0]
    path = f"/resources/{daemon.resources()['t']['id']}"
    exported = pyarrow.parquet.read_table(
        pa.BufferReader(daemon.request("GET", path + "/parquet").data)
    )
    assert exported.to_pylist()[1] == {"code": "8", "cost": None, "day": datetime.date(2024, 3, 4)}

    for wrong in (
        {"delimiter": "ab"},
        {"colour": 1},
        {"columns": [{"column": "code", "name": "day"}]},
    ):
        assert daemon.request("PUT", path + "/overrides", wrong).status in (400, 409)
    analyst = daemon.as_user("analyst", kind="analyst", data=[{"source": "data"}])
    assert analyst.request("PUT", path + "/overrides", {}).status == 403
    daemon.cli("override", "t", "--clear")
    assert list(columns(daemon.profile("t"))) == ["code", "price", "secret", "day"]


def test_a_source_takes_overrides_from_its_settings(folder, serve, config):
    data = folder({"t.csv": "a b\nc d\n"})
    daemon = serve(
        *config(
            f'[[sources]]\npath = "{data}"\noverrides = {{ delimiter = " ", header = false }}\n'
        )
    )
    assert figures(daemon.settle().profile("t"))[0] == 2


def truth(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_the_public_files(corpus, scan):
    formats = corpus / "formats"
    for each in truth(formats / "parquet/truth.tsv"):
        assert scan(formats / "parquet" / each["file"])["resources"][0]["rows"] == int(
            each["pyarrow_rows"]
        )
    for each in truth(formats / "json/measured.tsv"):
        assert scan(formats / "json" / each["file"])["resources"][0]["rows"] == int(each["records"])
    score = [sys.executable, ROOT / "tests/bench/score.py", "csv", BINARY, "--corpus", corpus]
    assert float(subprocess.check_output(score, text=True).split(":")[1]) >= 0.96


def test_a_damaged_unit_of_utf_16_costs_one_row(read):
    text = "id,name\n" + "".join(f"{n},{chr(0xD800) if n == 10 else 'x'}\n" for n in range(100))
    table = read("t.csv", text.encode("utf-16", "surrogatepass"))["t"]
    assert (table["rows"], table["rejected_rows"]) == (99, 1)


@pytest.mark.parametrize(
    ("encoding", "value"),
    [
        ("cp932", "これは日本語の文章です①㈱ C:\\dir"),
        ("cp1255", "שלום לכולם זהו משפט ארוך בעברית"),
        ("mac_cyrillic", "Это обычное предложение на русском языке"),
    ],
)
def test_legacy_encodings_keep_every_character(read, encoding, value):
    text = "id,words\n" + "\n".join(f"{n},{value}" for n in range(30))
    assert read("t.csv", text.encode(encoding))["t"]["columns"][1]["top_values"] == [
        {"value": value, "count": 30}
    ]
