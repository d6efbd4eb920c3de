import gzip
import io
import json
import shutil
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.sources.samples import CHINESE, ENGLISH, NUMBERS, delimited, table, workbook

IDS = ["0012", "1234567890123456789", "a-3", "4", "5"]
TEXTS = [*ENGLISH[:4], "Two lines\nin one cell"]
ROWS = [["id", "body", "stars"], *([key, text, 3] for key, text in zip(IDS, TEXTS, strict=True))]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def parquet(records):
    content = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), content)
    return content.getvalue()


FORMS = {
    "comma.csv": delimited(ROWS),
    "semicolon.csv": delimited(ROWS, ";"),
    "bars.csv": delimited(ROWS, "|"),
    "tabs.tsv": delimited(ROWS, "\t"),
    "windows.CSV": "\ufeff" + delimited(ROWS).replace("\n", "\r\n") + "\x1a",
    "old_mac.csv": delimited(ROWS).replace("\n", "\r"),
    "hint.csv": "sep=;\n" + delimited(ROWS, ";"),
    "excel.txt": delimited(ROWS, "\t", lineterminator="\r\n").encode("utf-16"),
    "comma.txt": delimited(ROWS),
    "really_csv.xls": delimited(ROWS),
    "packed.csv.gz": gzip.compress(delimited(ROWS).encode()),
    "two_members.jsonl.gz": gzip.compress(JSON_LINES[:50].encode()) + gzip.compress(JSON_LINES[50:].encode()),
    "lines.jsonl": JSON_LINES,
    "lines.json": JSON_LINES,
    "no_extension": JSON_LINES,
    "array.json": json.dumps(RECORDS),
    "pretty.json": json.dumps(RECORDS, indent=2),
    "jq.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "api.json": json.dumps({"message": "success", "result": {"total": 5, "items": RECORDS}}),
    "columns.json": json.dumps({"id": dict(enumerate(IDS)), "body": dict(enumerate(TEXTS))}),
    "lists.json": json.dumps({"id": IDS, "body": TEXTS}),
    "split.json": json.dumps({"columns": ROWS[0], "data": ROWS[1:]}),
    "keyed.json": json.dumps({key: {"body": text} for key, text in zip(IDS, TEXTS, strict=True)}),
    "book.xlsx": workbook(Tickets=ROWS),
    "book.xlsx.gz": gzip.compress(workbook(Tickets=ROWS)),
    "really_xlsx.csv": workbook(Tickets=ROWS),
    "table.parquet": parquet(RECORDS),
}


@pytest.mark.parametrize("name", FORMS)
def test_one_table_reads_the_same_in_every_form(name, save, load):
    read = load(save(name, FORMS[name]))
    assert (read.ids, read.texts, read.warnings) == (IDS, TEXTS, "")
    assert "text from 'body'" in read.log
    assert json.loads(json.dumps(read.summary))["files"][0]["text_fields"] == ["body"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice writes the file")
@pytest.mark.parametrize("form", ["xls", "ods"])
def test_workbook_saved_by_libreoffice(form, save, load, tmp_path):
    command = ["soffice", f"-env:UserInstallation={(tmp_path.parent / 'profile').as_uri()}", "--convert-to", form]
    subprocess.run([*command, save("book.xlsx", FORMS["book.xlsx"])], cwd=tmp_path, check=True, capture_output=True)
    read = load(tmp_path / f"book.{form}")
    assert (read.ids, read.texts) == (IDS, TEXTS)


def test_typed_cells_read_as_a_csv_would_hold_them(save, load, tmp_path):
    assert load(save("a.xlsx", workbook(A=[["id", "text"], [1234567890123456, "a"]]))).ids == ["1234567890123456"]
    columns = {"id": pa.array([b"\xff\x01"], pa.binary(2)), "score": pa.array([0.1], pa.float32()), "text": ["a"]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    read = load(tmp_path / "a.parquet", group_fields="score")
    assert (read.ids, read.columns) == (["ff01"], {"score": ["0.1"]})


def test_blank_rows_count_alike_in_every_form(save, load):
    header, first, second = table(ENGLISH[:2])
    records = [dict(zip(header, row, strict=True)) for row in (first, [None] * 3, second)]
    for path in [
        save("a.txt", f"{ENGLISH[0]}\n \n{ENGLISH[1]}\n\n"),
        save("a.csv", delimited([["Title"], [], header, first, ["", "", ""], header, second])),
        save("a.xlsx", workbook(A=[["Title"], header, first, [], second])),
        save("a.jsonl", f"{json.dumps(records[0])}\n\n{json.dumps(records[2])}"),
        save("a.json", json.dumps(records)),
        save("a.parquet", parquet(records)),
    ]:
        read = load(path)
        assert (read.ids, read.texts, read.summary["ids_are_row_numbers"]) == (["1", "3"], ENGLISH[:2], True), path


@pytest.mark.parametrize(
    "lines",
    [
        ENGLISH,
        CHINESE,
        ["Hello, world", "I paid, 5 dollars", "Late, again", "Nice, thanks"],
        ["Great, review", "Slow delivery", "Broken, sadly, on arrival"],
        ['"Unclosed quote at the start', "[urgent] call me", "{name} was not filled in"],
        ["[urgent] call me", "review", "a\ttab in one line"],
        ["One line\u2028with odd\x0cbreaks\x85in it"],
    ],
)
def test_plain_lines_keep_their_commas_and_quotes(lines, save, load):
    assert load(save("a.txt", "\n".join(lines)), text_field="comment", id_field="key").texts == lines


def test_tabs_make_a_table_unless_they_only_indent(save, load, tmp_path):
    assert load(save("a.txt", "".join(f"{text}\tsupport\n" for text in ENGLISH))).texts == ENGLISH
    save("in/letter.txt", "".join(f"\t{text}\n" for text in ENGLISH))
    assert load(tmp_path / "in").ids == ["letter.txt"]


def test_pretokenized_text_file_is_never_a_table(save, load):
    lines = ["id\ttext", "a\tb c", "d\te f", "g\th"]
    path = save("a.txt", "\n".join(lines))
    assert load(path, text={"pretokenized": True}).texts == lines
    assert load(path).texts == ["b c", "e f", "h"]


def test_json_with_nested_missing_and_unusual_values(save, load):
    lines = [
        '{"id": 123456789012345678901234, "fields": {"text": "first"}, "score": NaN}',
        '{"ID": 2, "fields": {"Text": "half an emoji \\ud83d in a longer text"}}',
        '{"id": 3, "fields": null}',
    ]
    read = load(save("a.jsonl", "\n".join(lines)), text_field="fields.text")
    assert read.ids == ["123456789012345678901234", "2", "3"]
    assert read.texts == ["first", "half an emoji \ufffd in a longer text", ""]
    assert load(save("b.jsonl", '{"id": 123456789012345678901234, "text": "x"}')).ids == read.ids[:1]


def test_a_long_number_keeps_its_digits_wherever_it_stands(save, load):
    lines = [json.dumps({"meta": {"key": key}, "text": "x"}) for key in (1, 10**23 + 1, 3)]
    assert load(save("a.jsonl", "\n".join(lines)), id_field="meta.key").ids == ["1", str(10**23 + 1), "3"]


def test_json_list_of_strings_and_lone_record(save, load):
    assert load(save("a.json", json.dumps(ENGLISH))).texts == ENGLISH
    assert load(save("b.json", json.dumps({"body": ENGLISH[0], "tags": [{"name": "late"}]}))).texts == ENGLISH[:1]


def test_sheets_continue_one_table(save, load):
    rows = table(ENGLISH)
    content = workbook(
        Summary=[["remarks", "stars"], [5, 2.5]],
        North=[["Export"], *rows[:3]],
        Empty=[],
        South=[row[::-1] for row in [rows[0], *rows[3:]]],
        Notes=[["Read me"], ["This export was made for the weekly meeting"]],
        hidden=rows,
    )
    path = save("a.xlsx", content)
    read = load(path)
    assert (read.ids, read.texts) == (NUMBERS, ENGLISH)
    assert read.summary["files"][0]["sheets"] == ["North", "South"]
    assert "'Summary', 'Notes'" in read.warnings
    assert load(path, sheet="south ").texts == ENGLISH[2:]
    assert load(path, sheet="hidden").texts == ENGLISH


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "id,text\n", "is empty"),
        ("a.txt", "\n \n", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.json", '{"total": 0, "data": []}', "is empty"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b\n', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b"}, {"text": "c"}\n', "line 2: not valid JSON"),
        ("a.json", '[\n{"text": "a"},\n]', "not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.csv.gz", FORMS["packed.csv.gz"][:-20], "unfinished gzip"),
        ("a.csv.gz", b"\x1f\x8b" + bytes(range(40)), "unfinished gzip"),
        ("a.xlsx", FORMS["book.xlsx"][:-200], "cannot be opened as a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(900), "cannot be opened as a workbook"),
        ("a.xls", "<html><table><tr><td>a", "web page"),
        ("a.xml", '<?xml version="1.0"?>\n<Workbook>', "XML"),
        ("a.parquet", FORMS["table.parquet"][:-20], "unfinished Parquet"),
        ("a.pdf", "%PDF-1.7\n", "PDF"),
        ("a.bin", bytes(range(256)) * 9, "is not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 32 else "",
)
def test_bad_file_is_named_with_its_cause(name, content, cause, save, refusal):
    message = refusal(save(name, content))
    assert name in message
    assert cause in message
