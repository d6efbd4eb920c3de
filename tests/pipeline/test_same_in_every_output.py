"""Rows, ids and text come out as they went in, and a topic is the same topic in every format."""

import csv
import json
import re
from html.parser import HTMLParser

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.sources.samples import workbook
from tests.support import FOUR_THEMES, planted_texts, read_csv, read_json, write_csv

LONG = 1234567890123456789
SHAPES = (f"{LONG // 1000}{{:03}}", "00{}", "=1+{}")
NAME = "=SUM(1,2)"
# Sizes differ, so the order of every list differs from that of the ids or of the themes.
TEXTS = [f"=A1 {text}\x07" for text in planted_texts(150, (*FOUR_THEMES, "login", "battery", "battery"))]
TEXTS[10], TEXTS[20], TEXTS[30] = "", "the of 12", "!!!"
IDS = [SHAPES[row % 3].format(row) for row in range(len(TEXTS))]
IDS[40] = ""
EXPECTED_IDS = [given or "row:41" for given in IDS]


@pytest.fixture(scope="module")
def out(lda, tmp_path_factory):
    """After a review that names one topic and leaves a gap in the ids."""
    folder = tmp_path_factory.mktemp("same")
    write_csv(folder / "a.csv", [{"id": key, "text": text} for key, text in zip(IDS, TEXTS, strict=True)])
    (folder / "setting.conf").write_text("report: {examples: 10, parquet: true}")
    lda("run", "a.csv", "-k", 4, cwd=folder).ok()
    out = folder / "output"
    (out / "decisions.yaml").write_text(f"topics: {{1: {{merge_into: 3}}, 2: {{name: '{NAME}'}}}}")
    lda("export", cwd=folder).ok()
    return out


def unguarded(cell):
    return cell[1:] if cell.startswith("'=") else cell


def test_every_row_comes_back_under_its_id_and_empty_ones_are_flagged_and_counted(lda, out):
    rows = read_csv(out / "documents.csv")
    inferred = list(map(json.loads, lda("infer", "a.csv", cwd=out.parent).ok().stdout.splitlines()))
    assert [unguarded(row["id"]) for row in rows] == [record["id"] for record in inferred] == EXPECTED_IDS
    assert pq.read_table(out / "documents.parquet")["id"].to_pylist() == EXPECTED_IDS
    assert [place for place, row in enumerate(rows) if not row["topic_id"]] == [10, 20, 30]
    assert [place for place, record in enumerate(inferred) if record["topic_id"] is None] == [10, 20, 30]
    assert read_json(out / "run.json")["rows"]["unassigned"] == 3


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet", "xlsx"])
def test_a_blank_cell_changes_no_digit_of_the_long_ids_around_it(lda, out, tmp_path, form):
    records = [{"id": key, "text": "parcel"} for key in (LONG, None, LONG + 2)]
    path = tmp_path / f"new.{form}"
    if form == "csv":
        write_csv(path, records)
    elif form == "jsonl":
        path.write_text("\n".join(map(json.dumps, records)))
    elif form == "parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
    else:
        path.write_bytes(workbook(A=[["id", "text"], *([r["id"] and str(r["id"]), r["text"]] for r in records)]))
    answers = csv.DictReader(lda("infer", path, "--format", "csv", "-m", out).ok().stdout.splitlines())
    assert [row["id"] for row in answers] == [str(LONG), "row:2", str(LONG + 2)]


def test_texts_ids_and_names_are_text_cells_that_read_back_unchanged_but_for_control_characters(out):
    texts = dict(zip(EXPECTED_IDS, TEXTS, strict=True))
    rows = list(openpyxl.load_workbook(out / "topics.xlsx")["Examples"].iter_rows(min_row=2))
    assert {cell.data_type for _, name, text, _, key in rows for cell in (name, text, key)} == {"s"}
    assert NAME in {name.value for _, name, *_ in rows}
    assert {key.value[:2] for *_, key in rows} >= {"12", "00", "=1"}
    for _, _, text, _, key in rows:
        assert text.value.rstrip(" \ufffd") == texts[key.value].rstrip("\x07")
    examples = [example["id"] for topic in read_json(out / "topics.json") for example in topic["examples"]]
    assert examples == [key.value for *_, key in rows]


def test_a_topic_has_one_id_in_the_terminal_json_csv_excel_and_html(lda, out):
    names = {topic["topic_id"]: topic["name"] for topic in read_json(out / "topics.json")}
    assert sorted(names) == [0, 2, 3] != list(names)
    lines = lda("topics", "-m", out).ok().stdout.splitlines()[1:]
    assert [names[int(line.split()[0])] in line for line in lines] == [True] * 3
    rows = [row for row in read_csv(out / "documents.csv") if row["topic_id"]]
    assert {(int(row["topic_id"]), unguarded(row["topic_name"])) for row in rows} == set(names.items())
    book = openpyxl.load_workbook(out / "topics.xlsx")
    for sheet in ("Topics", "Words", "Examples", "Health"):
        assert {row[:2] for row in list(book[sheet].values)[1:]} == set(names.items())
    page = (out / "report.html").read_text(encoding="utf-8")
    shown = re.findall(r'id="topic-(\d+)".*?<h3[^>]*>(?:<[^>]+>)*([^<]+)', page, re.DOTALL)
    assert {int(number): name for number, name in shown} == names


def test_the_page_is_one_file_that_names_nothing_to_load(out):
    addresses, policies = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            attributes = dict(attributes)
            addresses.extend(attributes[name] for name in ("src", "href", "srcset", "data") if name in attributes)
            if attributes.get("http-equiv") == "Content-Security-Policy":
                policies.append(attributes["content"])

    Reader().feed((out / "report.html").read_text(encoding="utf-8"))
    assert addresses and all(address.startswith(("#", "data:")) for address in addresses)
    [policy] = policies
    assert "default-src 'none'" in policy and not re.search(r"https?:|'self'|\*", policy)
