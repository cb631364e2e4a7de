"""Cells as spreadsheets store them, in both kinds of workbook."""

import datetime
import re
import struct
import zipfile

import openpyxl
import pytest
import xlwt


def write_xlsx(path, rows):
    book = openpyxl.Workbook()
    for r, row in enumerate(rows, 1):
        for c, cell in enumerate(row, 1):
            value, style = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(r, c, value).number_format = style
    book.save(path)


def share_strings(path):
    """Moves the texts into one table, as Excel has them."""
    texts = []

    def by_number(cell):
        texts.append(f"<si>{cell[1]}</si>")
        return f't="s"><v>{len(texts) - 1}</v>'

    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    link = '<Relationship Id="texts" Type="/sharedStrings" Target="texts.xml"/></Relationships>'
    with zipfile.ZipFile(path, "w") as book:
        for name, part in parts.items():
            part = re.sub('t="inlineStr"><is>(.*?)</is>', by_number, part)
            book.writestr(name, part.replace("</Relationships>", link))
        book.writestr("xl/texts.xml", f"<sst>{''.join(texts)}</sst>")
    assert texts


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    styles = {}
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            value, style = cell if isinstance(cell, tuple) else (cell, "General")
            is_formula = isinstance(value, str) and value.startswith("=")
            style = styles.setdefault(style, xlwt.easyxf(num_format_str=style))
            sheet.write(r, c, xlwt.Formula(value[1:]) if is_formula else value, style)
    book.save(path)


@pytest.fixture(params=["xlsx", "xls"])
def read(request, tmp_path, scan):
    def run(rows):
        path = tmp_path / f"book.{request.param}"
        {"xlsx": write_xlsx, "xls": write_xls}[request.param](path, rows)
        return scan(path)["resources"][0]

    return run


def extremes(sheet):
    return {
        each["name"]: (each["type"], each.get("min"), each.get("max")) for each in sheet["columns"]
    }


def test_styles_say_what_numbers_are(read):
    sheet = read(
        [
            ["until", "worked", "closes", "zip", "price", "paid"],
            [
                (datetime.date(2024, 2, 29), "dd/mm/yyyy"),
                (0.5, "[h]:mm"),
                (0.75, "h:mm"),
                (501, "00000"),
                -0.07,
                True,
            ],
            [
                (datetime.date(9999, 12, 31), "dd/mm/yyyy"),
                (1.5, "[h]:mm"),
                (1, "h:mm"),
                (2134, "00000"),
                1 / 8,
                False,
            ],
        ]
    )
    assert extremes(sheet) == {
        "until": ("date", "2024-02-29", "9999-12-31"),
        "worked": ("text", "12:00:00", "36:00:00"),
        "closes": ("time", "00:00:00", "18:00:00"),
        "zip": ("text", "00501", "02134"),
        "price": ("decimal", -0.07, 0.125),
        "paid": ("boolean", False, True),
    }


def test_long_and_wide_texts_come_whole(read):
    texts = [f"{n:04} {'é€😀'[n % 3] * (n % 50)}" for n in range(3000)] + ["z" * 20_000]
    column = read([["id", "text"], *enumerate(texts)])["columns"][1]
    assert column["distinct"]["value"] == len(texts)
    assert column["lengths"]["mean"] == pytest.approx(sum(map(len, texts)) / len(texts))


def test_a_sum_drops_its_row_only_if_it_is_the_tables(read):
    rows = [
        ["id", "town", "n"],
        [1, "a", 5, None, 1],
        [2, "b", 6, None, 2],
        [3, "c", 7, None, "=SUM(E2:E3)"],
    ]
    assert read([*rows, [2024, "all", "=SUM(C2:C4)"], [4, "d", 8]])["rows"] == 4


def test_formulas_in_xls_give_their_cached_values(tmp_path, scan):
    path = tmp_path / "book.xls"
    write_xls(path, [["id", "twice"], [1, "=A2*2"], [2, "=A3*2"], [3, "=1/0"]])
    content = path.read_bytes()
    for value in (struct.pack("<d", 2), struct.pack("<d", 4), b"\2\0\7\0\0\0\xff\xff"):
        content = content.replace(b"\3\0\0\0\0\0\xff\xff", value, 1)  # What xlwt leaves.
    path.write_bytes(content)
    [sheet] = scan(path)["resources"]
    assert extremes(sheet)["twice"] == ("integer", 2, 4)
    assert sheet["warnings"] == ["error cells, which are read as nulls: 1"]
    path.write_bytes(content[:2000])
    assert "damaged" in scan(path, exit_code=1)["resources"][0]["error"]


def test_xlsx_as_other_programs_spell_it(tmp_path, scan):
    write_xlsx(tmp_path / "plain.xlsx", [["zip", "name"], [(2134, "00000"), "MARK"]])
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as changed,
    ):
        for name in plain.namelist():
            content = plain.read(name).replace(b">2134<", b">2134.0<")
            changed.writestr(name, content.replace(b"MARK", b"a_x00E9__xD83D__xDE00__x005F_x0041_"))
    found = extremes(scan(tmp_path / "b.xlsx")["resources"][0])
    assert (found["zip"][1], found["name"][1]) == ("02134", "aé😀_x0041_")


def test_a_subtotal_beyond_a_spacer_column_is_no_data(read):
    rows = [
        [2020, "a", None, 5],
        [2020, "b", None, 6],
        [2020, "Subtotal", None, "=SUM(D2:D3)"],
        [2021, "a", None, 1],
    ]
    assert read([["year", "item", None, "amount"], *rows])["rows"] == 3


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_sheets_get_the_texts_of_their_own_workbook_as_it_is_now(tmp_path, serve, kind):
    def write(name, word):
        book = openpyxl.Workbook(write_only=True) if kind == "xlsx" else xlwt.Workbook()
        for number in range(12):
            texts = ["word", *(f"{word} {number} {row}" for row in range(5))]
            sheet = (book.create_sheet if kind == "xlsx" else book.add_sheet)(f"s{number}")
            for row, text in enumerate(texts):
                sheet.append([text]) if kind == "xlsx" else sheet.write(row, 0, text)
        book.save(path := tmp_path / "data" / f"{name}.{kind}")
        if kind == "xlsx":
            share_strings(path)

    def lowest(name):
        return [daemon.profile(f"{name}/s{n}")["columns"][0]["min"] for n in range(12)]

    (tmp_path / "data").mkdir()
    write("a", "ash")
    write("b", "elm")
    daemon = serve(tmp_path / "data").settle()
    write("b", "oak")
    daemon.crawl()
    for name, word in ("a", "ash"), ("b", "oak"):
        assert lowest(name) == [f"{word} {number} 0" for number in range(12)]
