import json
import re

import pytest

from lda_cli.core.printable import width
from lda_cli.report.terminal.topics import topic_detail, topics_table
from tests.support import planted_rows, read_json, write_csv


@pytest.fixture(scope="module")
def folder(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    rows = planted_rows(200, language="zh")
    for row in rows:
        row["id"] += "\x1b[2J\x9b"
        row["text"] += "\x1b]0;\x07\u202e"
    write_csv(folder / "in.csv", rows)
    lda(
        "run", "in.csv", "-k", "4", "--set", "data.text_field=text", "--set", "data.group_fields=theme", cwd=folder
    ).ok()
    return folder


@pytest.fixture(scope="module")
def records(folder):
    return read_json(folder / "output" / "topics.json")


def test_the_table_lines_up_in_chinese(lda, folder, records):
    header, *lines = lda("topics", cwd=folder).ok().stdout.splitlines()
    assert "名称" in header
    assert [int(line.split()[0]) for line in lines] == [record["topic_id"] for record in records]
    assert len({width(line[: line.index("%")]) for line in lines}) == 1
    assert all(line.endswith(" ".join(r["top_words"])) for line, r in zip(lines, records, strict=True))


def test_one_topic_in_depth(lda, folder, records):
    record = records[1]
    shown = lda("topics", str(record["topic_id"]), "--words", "exclusive", cwd=folder).ok().stdout
    assert all(text in shown for text in (record["name"], "最独有的词", "theme = ", *record["exclusive_words"]))
    assert record["examples"][0]["text"][:10] in shown


def test_json_is_the_records(lda, folder, records):
    assert json.loads(lda("topics", "--json", "-m", str(folder / "output")).ok().stdout) == records
    assert json.loads(lda("topics", str(records[0]["topic_id"]), "--json", cwd=folder).ok().stdout) == records[0]


@pytest.mark.parametrize("flags", [[], ["0"], ["--json"]])
def test_control_characters_never_reach_the_terminal(lda, folder, flags):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", lda("topics", *flags, cwd=folder).ok().stdout)


@pytest.mark.parametrize("columns", [50, 80])
def test_lines_fit_the_terminal(records, columns):
    lines = f"{topics_table(records, columns)}\n{topic_detail(records[0], columns)}".splitlines()
    assert max(map(width, lines)) <= columns


def test_an_unknown_topic_or_folder_is_explained(lda, folder):
    for result, cause in ((lda("topics", "99", cwd=folder), "no topic 99"), (lda("topics"), "lda run")):
        assert (result.code, result.stdout) == (2, "")
        assert cause in result.stderr
