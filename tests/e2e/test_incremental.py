"""Reading only what is new: files that grow, collections, data objects and joins."""

import json
import random

import duckdb
import pytest


def rows(seed, first, count):
    chance = random.Random(seed)
    lines = []
    for n in range(first, first + count):
        note = chance.choice(
            ["", "plain", '"two\nlines"', "é" * 300, f"word{chance.randrange(10**6)}"]
        )
        cells = [
            n,
            chance.randrange(50),
            f"{chance.gauss(0, 99):.2f}",
            f"{chance.random():e}",
            10**20 + n % 7,
            note,
            f"2024-01-{n % 28 + 1:02}",
        ]
        lines.append(",".join(map(str, cells)) if chance.random() > 0.001 else "short")
    return "\n".join(lines) + "\n"


HEADER = "id,kind,amount,real,huge,note,day\n"
EXACT = [
    "type",
    "nulls",
    "filled",
    "blanks",
    "min",
    "max",
    "sum",
    "mean",
    "stddev",
    "lengths",
    "distinct",
    "uniqueness",
]


def assert_agree(incremental, full):
    for figure in "rows", "rejected_rows", "rejections", "bytes", "keys":
        assert incremental[figure] == full[figure]
    for ours, theirs in zip(incremental["columns"], full["columns"], strict=True):
        assert [ours.get(figure) for figure in EXACT] == [theirs.get(figure) for figure in EXACT]
        distribution = ours.get(
            "distribution",
            {"exact": ours["distinct"]["exact"] and ours["distinct"]["value"] < 12_000},
        )
        if distribution["exact"]:
            assert ours == theirs
            continue
        for a, b in zip(
            distribution.get("quantiles", []),
            theirs.get("distribution", {}).get("quantiles", []),
            strict=True,
        ):
            assert a.get("low", a["value"]) <= b.get("high", b["value"]) and b.get(
                "low", b["value"]
            ) <= a.get("high", a["value"])


@pytest.mark.parametrize("seed", range(4))
def test_a_file_that_grew_gives_the_profile_of_a_full_read(serve, scan, folder, seed):
    chance = random.Random(seed)
    count = chance.choice([11_000, 30_000])
    data = folder({"log.csv": HEADER + rows(seed, 0, count)})
    daemon = serve(data).settle()
    for step in range(3):
        before, more = daemon.profile("log")["rows"], chance.choice([1, 500, 20_000])
        with (data / "log.csv").open("a") as file:
            file.write(rows(seed + step, count, more) + "7,many,1,1,1,x,never\n" * (step == 2))
        count += more
        read = daemon.crawl()["rows_read"]
        assert read == daemon.profile("log")["rows"] - before
        assert_agree(daemon.profile("log"), scan(data)["resources"][0])


@pytest.mark.parametrize("change", ["edited", "no line end", "open quote", "damaged checkpoint"])
def test_anything_else_is_read_whole(serve, scan, folder, state, change):
    start = HEADER + rows(1, 0, 12_000)
    ending = {"no line end": "1,1,1,1,1,x,2024-01-0", "open quote": '1,1,1,1,1,"x\n'}.get(
        change, ""
    )
    data = folder({"log.csv": start + ending})
    daemon = serve(data).settle()
    for file in state.glob(".cache/checkpoints/*") if change == "damaged checkpoint" else []:
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    rest = {"no line end": "1\n", "open quote": 'y",2024-01-01\n'}.get(change, "")
    folder(
        {
            "log.csv": (start.replace("plain", "PLAIN", 1) if change == "edited" else start)
            + ending
            + rest
            + rows(2, 12_000, 5)
        }
    )
    assert daemon.crawl()["rows_read"] > 11_000
    assert_agree(daemon.profile("log"), scan(data)["resources"][0])


@pytest.mark.parametrize(
    ("join", "grown", "whole"),
    [("", "log", False), (",left", "log", False), ("", "kinds", False), (",left", "kinds", True)],
)
def test_an_object_joins_only_the_new_rows_where_that_is_sound(serve, folder, join, grown, whole):
    kinds = "kind,label\n" + "".join(
        f"{n},{'x' * 50_000}\n" if n < 0 else f"{n},l{n}\n" for n in range(-25, 40)
    )
    data = folder({"log.csv": HEADER + rows(1, 0, 15_000), "kinds.csv": kinds})
    daemon = serve(data).settle()
    made = daemon.cli_json("object", "create", "x", "--join", "log.kind=kinds.kind" + join)["id"]
    assert (
        daemon.run_job(type="profile", resource=made, incremental=True)["progress"]["rows_read"]
        == 0
    )
    with (data / f"{grown}.csv").open("a") as file:
        file.write(rows(2, 15_000, 300) if grown == "log" else "41,new\n")
    daemon.crawl()
    read = daemon.run_job(type="profile", resource=made, incremental=True)["progress"]["rows_read"]
    incremental = daemon.profile("x")
    assert (read == incremental["rows"]) if whole else (0 < read < 500)
    daemon.run_job(type="profile", resource=made)
    assert_agree(incremental, daemon.profile("x"))


def test_joins_follow_changes_as_a_fresh_scan_would(serve, scan, shop):
    daemon = serve(shop).settle()
    keys = "".join(f"sku-{n * 13}\n" for n in range(40))
    changes = {
        "items.csv": "sku\n" + keys + keys,
        "products.csv": "sku\n" + keys,
        "customers.csv": "id\n1\n2\n",
    }
    for name, content in changes.items():
        (shop / name).write_text(content)
        assert daemon.crawl("shop")["resources_total"] == 1
        ours = {
            join["id"]: join
            for r in daemon.resources().values()
            for join in daemon.get(f"/resources/{r['id']}/joins")["items"]
        }
        assert ours == {join["id"]: join for join in scan(shop)["joins"]}


def sales(first, count=10):
    return "id,total\n" + "".join(f"{n},{n % 7}\n" for n in range(first, first + count))


def shapes(report):
    return {r["name"]: (r["rows"], r.get("files", 1)) for r in report["resources"]}


def test_which_files_are_one_resource(scan, folder):
    files = {
        "sales_2024-01.csv": sales(100),
        "sales_2024-02.csv": sales(200),
        "sales_2023-12.csv": "other\n1\n",
        "colours.csv": "code,name\n1,red\n",
        "sizes.csv": "code,name\n1,big\n",
        "logs/2024/01/web.csv": sales(100),
        "logs/2024/02/web.csv": sales(300),
        "export/part-0.csv": sales(1),
        "export/part-1.csv": sales(11),
        "events/day=2024-01-01/city=S%C3%A3o/a.csv": sales(1),
        "events/day=2024-01-02/city=__HIVE_DEFAULT_PARTITION__/b.csv": sales(21),
    }
    report = scan(folder(files))
    assert shapes(report) == {
        "colours": (1, 1),
        "sizes": (1, 1),
        "events": (20, 2),
        "export": (20, 2),
        "logs/web": (20, 2),
        "sales": (20, 2),
        "sales_2023-12": (1, 1),
    }
    day, city = report["resources"][1]["columns"][2:]
    assert (day["name"], day["type"], day["max"], city["min"], city["nulls"]) == (
        "day",
        "date",
        "2024-01-02",
        "São",
        10,
    )


def test_partitioned_parquet(scan, tmp_path):
    duckdb.sql(
        f"COPY (SELECT range id, range % 3 part, if(part = 0, 'same', md5(id::TEXT)) word FROM range(90000))"
        f" TO '{tmp_path}/t' (FORMAT parquet, PARTITION_BY part)"
    )
    (table,) = scan(tmp_path / "t")["resources"]
    assert (
        table["name"],
        table["rows"],
        table["columns"][1]["top_values"][0]["value"],
        table["columns"][2]["sum"],
    ) == ("t", 90_000, "same", 90_000)


def test_of_daily_dumps_the_latest_counts(scan, folder):
    def people(count):
        return "id,name\n" + "".join(f"{n},name{n}\n" for n in range(1, count + 1))

    def readings(seed):
        return "row,value\n" + "".join(
            f"{n},{random.Random(seed * 99 + n).random()}\n" for n in range(1, 21)
        )

    files = {
        "people_31-12-2023.csv": people(20),
        "people_01-01-2024.csv": people(22),
        "readings_20240101.csv": readings(1),
        "readings_20240102.csv": readings(2),
        "store_1.csv": people(5),
        "store_2.csv": people(5),
    }
    assert shapes(scan(folder(files))) == {"people": (22, 2), "readings": (40, 2), "store": (10, 2)}


def test_people_can_overrule_it(serve, folder):
    files = {
        "q1.csv": sales(1),
        "q2.csv": sales(11),
        "eu.csv": sales(1),
        "us.csv": sales(1),
        "d_20240101.csv": sales(5),
        "d_20240102.csv": sales(5),
    }
    daemon = serve(folder(files)).settle()
    assert {name: r["rows"] for name, r in daemon.resources().items()} == {
        "d": 10,
        "eu": 10,
        "q": 20,
        "us": 10,
    }
    daemon.cli(
        "source", "update", "data", "--separate", "q*", "--together", "??.csv", "--additive", "d"
    )
    assert {name: r["rows"] for name, r in daemon.resources().items() if r["status"] == "ok"} == {
        "d": 20,
        "data": 20,
        "q1": 10,
        "q2": 10,
    }


def test_a_collection_keeps_its_id_and_reads_only_new_files(serve, scan, folder):
    data = folder({"sales_2.csv": sales(200)})
    daemon = serve(data).settle()
    daemon.cli("resource", "describe", "sales_2", "kept")
    for change, read, total in [
        ({"sales_1.csv": sales(100)}, 20, 20),
        ({"sales_3.csv": sales(300, 5)}, 5, 25),
        ({}, 0, 25),
        ({"sales_1.csv": sales(100, 8)}, 23, 23),
    ]:
        folder(change)
        assert (daemon.crawl()["rows_read"], daemon.profile("sales")["rows"]) == (read, total)
        assert_agree(daemon.profile("sales"), scan(data)["resources"][0])
    (data / "sales_2.csv").unlink()
    daemon.crawl()
    assert [(r["name"], r["rows"], r["description"]) for r in daemon.resources().values()] == [
        ("sales", 13, "kept")
    ]
    assert "13 rows" in daemon.cli("object", "create", "x", "--base", "sales")


def test_a_collection_needs_access_to_each_file(serve, folder):
    daemon = serve(folder({"t/region=eu/a.csv": sales(1), "t/region=us/a.csv": sales(11)})).settle()
    for region in "eu", "us":
        daemon.post("/folders", name=region, source="data", include=[f"region={region}"])
    assert daemon.as_user("one", data=[{"folder": "eu"}]).resources() == {}
    assert (
        daemon.as_user("denied", data=[{"source": "data"}], deny=[{"folder": "us"}]).resources()
        == {}
    )
    assert (
        daemon.as_user("both", data=[{"folder": "eu"}, {"folder": "us"}]).profile("t")["rows"] == 20
    )


def test_table_formats_are_refused_by_name(scan, folder):
    files = {
        "d/_delta_log/0.json": "{}",
        "d/a.csv": sales(1),
        "i/metadata/v1.metadata.json": "{}",
        "i/data/a.csv": sales(1),
    }
    report = scan(folder(files))
    assert report["resources"] == []
    assert [skipped["reason"].split(",")[0] for skipped in report["sources"][0]["skipped"]] == [
        "a Delta Lake table",
        "an Iceberg table",
    ]


def test_subtables_that_share_a_pass_get_the_profiles_of_their_own(folder, serve):
    def record(n):
        items = [{"sku": f"s{n * 7 + i}", "price": n % 977 / 4} for i in range(n % 4)]
        return {
            "id": n,
            "buyer": {"name": f"b{n}", "seen": {f"2024-01-{n % 28 + 1:02}": n}},
            "items": items,
        }

    lines = [json.dumps(record(n)) for n in range(40_000)]
    lines[20_000] = "{broken"
    daemon = serve(folder({"o.jsonl": "\n".join(lines)})).settle()
    resources = daemon.resources()
    assert set(resources) == {"o", "o/buyer", "o/buyer/seen", "o/items"}
    together = {name: daemon.profile(name) for name in resources}
    assert (together["o"]["rows"], together["o/items"]["rows"]) == (39_999, 60_000)
    for name, resource in resources.items():
        daemon.run_job(type="profile", resource=resource["id"], incremental=False)
        assert daemon.profile(name) == together[name]
