import gzip
import zipfile

import pytest

from lda_cli.sources import limits
from lda_cli.sources.files import resolve_inputs
from tests.sources.samples import CHINESE, ENGLISH, delimited, table, workbook


def test_folder_gives_a_document_a_file(save, load, tmp_path):
    save("in/b/2.txt", "first line\nsecond, line\n")
    save("in/a.txt", CHINESE[0], "gbk")
    save("in/c.txt.gz", gzip.compress(b"packed"))
    save("in/empty.txt", "")
    for name in ("in/.hidden.txt", "in/~$book.xlsx", "in/out/topics.json", "in/photo.png"):
        save(name, "left out")
    read = load(tmp_path / "in", skip=[tmp_path / "in/out"])
    assert read.ids == ["a.txt", "b/2.txt", "c.txt.gz", "empty.txt"]
    assert read.texts == [CHINESE[0], "first line\nsecond, line", "packed", ""]
    assert not read.summary["ids_are_row_numbers"]
    assert "photo.png" in read.warnings


def test_tables_in_a_folder_stay_tables(save, load, tmp_path):
    save("in/a.csv", delimited(table(ENGLISH[:2])))
    save("in/b.txt", delimited(table(ENGLISH[2:]), "\t"), "utf-16")
    (tmp_path / "in/circle").symlink_to(tmp_path / "in")
    read = load(tmp_path / "in")
    assert (read.ids[1:3], read.texts) == (["a.csv:2", "b.txt:1"], ENGLISH)


def test_row_numbers_of_several_files_never_clash(save, load, tmp_path):
    first, second = save("jan/day.txt", "a\nb"), save("feb/day.txt", "c")
    assert load(first, second, first).ids == ["jan/day.txt:1", "jan/day.txt:2", "feb/day.txt:1"]
    assert load(tmp_path / "**/*.txt").ids == ["feb/day.txt:1", "jan/day.txt:1", "jan/day.txt:2"]


def test_brackets_in_real_names_are_no_pattern(save, load, tmp_path):
    assert load(save("[new]/a [1].txt", "a")).texts == ["a"]
    assert load(tmp_path / "[new]/*.txt").texts == ["a"]


def test_missing_inputs(refusal, tmp_path):
    assert "Input not found" in refusal(tmp_path / "absent.csv")
    assert "No file matches" in refusal(tmp_path / "*.csv")
    assert "holds no file to read" in refusal(tmp_path)
    assert "No input" in refusal()


def test_fingerprint_follows_content(save, tmp_path):
    paths = [save("a.txt", "one"), save("b.txt", "one"), save("c.txt", "two")]
    first, same, other = (source.fingerprint() for source in resolve_inputs(paths, tmp_path))
    assert first == same != other


@pytest.mark.parametrize(
    ("name", "form"), [("a.txt", "{}"), ("a.csv", "id,text\n1,{}\n"), ("a.jsonl", '{{"text": "{}"}}')]
)
def test_document_past_the_limit(name, form, save, refusal):
    assert "limit for one document" in refusal(save(name, form.format("x" * (limits.DOCUMENT_CHARACTERS + 1))))


def test_long_cell_below_the_limit(save, load):
    text = "many words\n" * 60_000 + "end"
    assert load(save("a.csv", delimited([["id", "text"], [1, text]]))).texts == [text]


def test_sizes_past_the_limits(save, refusal, monkeypatch):
    monkeypatch.setattr(limits, "GZIP_FREE_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "JSON_CHARACTERS", 100)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1000)
    assert "limit for an archive" in refusal(save("a.gz", gzip.compress((b"a" * 99 + b"\n") * 10 + b"a" * 9_000_000)))
    assert "JSON Lines" in refusal(save("a.json", str(ENGLISH[:2] * 9).replace("'", '"')))
    assert "limit for a workbook" in refusal(save("a.xlsx", workbook(A=table(ENGLISH))))


def test_stray_cell_in_the_far_corner_of_a_sheet(save, refusal, tmp_path):
    plain = zipfile.ZipFile(save("plain.xlsx", workbook(A=table(ENGLISH))))
    with plain, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as book:
        for name in plain.namelist():
            book.writestr(name, plain.read(name).replace(b'C6"', b'XFD1048576"'))
    assert "Delete the stray cells" in refusal(tmp_path / "a.xlsx")
