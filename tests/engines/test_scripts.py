"""Generated scripts run in real engines, and give the rows that Dovetail itself exports."""

import csv
import io
import shutil
import tempfile
from collections import Counter
from datetime import UTC, datetime, time
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
from conftest import ROOT, Daemon
from runners import ENGINES

FILES = {
    "odd names/it's people.csv": 'id,"say ""hi""",select,prénom café,it\'s,a`b,"x, y",Größe\n'
    '1,"a ""quoted"", word",from,Zoë,NULL,back\\slash,,1.50\n'
    '2,plain, spaced ,,NA,"""",z,-2\n3,"",x,Ōta,o\'clock,\\N,z,\n',
    "odd names/order.csv": "group;id\r\na;1\r\nb;1\r\nc;3\r\nd;\r\ne;9",
    "types.csv": "flag,n,amount,real,day,clock,stamp,zoned\n"
    "true,9007199254740993,12.5,1e-3,2024-02-29,09:30:00,2024-01-02 03:04:05,2024-01-02T03:04:05Z\n"
    "No, 7 ,NA,2.5,,23:59:59.250,2024-01-02T03:04:05.678,2024-07-02T03:04:05Z\n"
    "n/a,null, ,,NA,,,\n",
    "loose.csv": "day,clock,zoned,real\n2024/2/9,09:30,2024-01-02 03:04:05+01:00,inf\n"
    "2024-01-01,9:30:05,2024-01-02 03:04:05 UTC,1.5\n",
    "words.csv": "\ufeffname\tcode\nann\t007\nAnn\t7\nann \t 7\n"
    "bob\t123E4567-E89B-12D3-A456-426614174000\n",
    "codes.csv": "n,name,code\n7,ann,123e4567-e89b-12d3-a456-426614174000\n8,ANN,x\n",
    "titled.csv": "A report\n\nk,v\n1,a\n2,b\n",
    "gaps.csv": "k,v\n1,a\n\n2,\n\n",
    "single.csv": "k\n1\n\n2\n",
    "headless.csv": "\ufeff1,5.5\n2,6.5\n",
    "lines.csv": 'k,v\n1,"two\nlines"\n2,b\n',
    "repeated.csv": "k,v\na,b\nk,v\n",
    "rejected.csv": 'the key,v,amount,day,stamp\n1,5" disk,1.25,2024-01-02,2024-01-02 03:04:05\n'
    "short\n2,b,,,\n",
    "mac.csv": "k,v\r1,a\r2,b\r",
    "mixed.csv": "k,v\r\n1,a\n2,b\r\n",
}

NO_PARQUET = {"sqlite", "postgresql", "mysql"}

# For each object: how it is made, and the engines that cannot read its files in place.
OBJECTS = {
    "odd-names": (["--join", "order.id=it's people.id,left"], set()),
    "staffing": (["--connect", "employees,skills,projects"], set()),
    "bosses": (["--join", "employees.manager_id=employees@boss.employee_id"], set()),
    "types": (["--base", "types"], set()),
    "loose": (
        ["--base", "loose", "--field", "day", "--field", "zoned"],
        {"sqlite", "mysql", "hive", "trino"},
    ),
    "exact_text": (["--join", "words.name=codes.name"], set()),
    "uuids": (["--join", "words.code=codes.code"], set()),
    "folded": (["--join", "words.name=codes.name,trim,fold_case"], set()),
    "zeros": (["--join", "words.code=codes.n,trim,ignore_leading_zeros"], set()),
    "titled": (["--base", "titled"], {"hive", "postgresql"}),
    "gaps": (["--base", "gaps"], {"postgresql", "mysql"}),
    "single": (["--base", "single"], {"postgresql", "mysql"}),
    "headless": (["--base", "headless"], {"postgresql", "mysql"}),
    "lines": (["--base", "lines"], {"hive", "trino", "mysql"}),
    "repeated": (["--base", "repeated"], set(ENGINES)),
    "rejected": (["--base", "rejected"], {"duckdb", "hive", "trino"} | NO_PARQUET),
    "mac": (["--base", "mac"], {"sqlite", "mysql"}),
    "mixed": (["--base", "mixed"], {"duckdb", "postgresql", "mysql"}),
    "columnar": (["--join", "columnar.k=gaps.k"], NO_PARQUET),
}


@pytest.fixture(scope="module")
def folder():
    """One that the servers can read."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def daemon(folder):
    shutil.copytree(ROOT / "config/demo", folder / "demo")
    for name, content in FILES.items():
        (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "files" / name).write_bytes(content.encode())
    duckdb.sql("SELECT 1::INT AS k, 'é' AS \"some text\", 1.25::DECIMAL(9, 3) AS d").to_parquet(
        str(folder / "files/columnar.parquet")
    )
    daemon = Daemon([folder / "files", folder / "demo"], folder / "state", folder / "log").settle()
    for name, (arguments, _) in OBJECTS.items():
        daemon.cli("object", "create", name, *arguments)
    yield daemon
    daemon.stop()


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, folder):
    (folder / request.param).mkdir()
    running = ENGINES[request.param](folder / request.param)
    yield request.param, running
    running.close()


def instant(text):
    value = datetime.fromisoformat(text)
    return value if value.tzinfo else value.replace(tzinfo=UTC)


# How to compare the ways in which engines spell a value.
MEANINGS = {
    "boolean": lambda text: text.lower() in ("true", "1"),
    "integer": int,
    "decimal": Decimal,
    "float": float,
    "time": time.fromisoformat,
    "timestamp": instant,
}


def meanings(rows, fields):
    def meaning(value, field):
        return None if value is None else MEANINGS.get(field["type"], str)(str(value))

    return Counter(tuple(meaning(*pair) for pair in zip(row, fields, strict=True)) for row in rows)


@pytest.mark.parametrize("name", OBJECTS)
def test_the_view_has_our_rows(daemon, engine, name, tmp_path):
    dialect, running = engine
    command = ["object", "sql", name, "--dialect", dialect, "--output", tmp_path / "view.sql"]
    in_place = dialect not in OBJECTS[name][1]
    if not in_place and dialect in NO_PARQUET:
        assert "would not get the rows" in daemon.cli(*command, exit_code=1)
        return
    daemon.cli(*command)
    script = (tmp_path / "view.sql").read_text()
    assert str(daemon.state) not in script
    assert len(list(tmp_path.glob("*.parquet"))) == (0 if in_place else 1)

    fields = daemon.cli_json("object", "fields", name)
    _, *exported = csv.reader(io.StringIO(daemon.cli("object", "export", name)))
    ours = meanings([[cell or None for cell in row or [""]] for row in exported], fields)
    assert ours
    assert meanings(running.rows(script, name, [field["name"] for field in fields]), fields) == ours
