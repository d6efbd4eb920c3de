"""Reading, as seen through the real command."""

import json

import pytest

from tests.sources.samples import delimited, workbook
from tests.support import planted_rows, planted_texts, read_csv, write_csv

TEXTS = planted_texts(120, language="zh")
ROWS = [["编号", "用户原话"], *([f"{number:04}", f"{text}。"] for number, text in enumerate(TEXTS))]


@pytest.fixture(scope="module")
def folder(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("piped")
    lda("run", "-", "-k", "4", "-o", "out", cwd=folder, input=delimited(ROWS)).ok()
    return folder


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("export.csv", delimited([["三月工单"], *ROWS], ";", lineterminator="\r\n").encode("gbk")),
        ("export.xlsx", workbook(A=ROWS[:50], B=[ROWS[0], *ROWS[50:]])),
    ],
    ids=["gbk", "sheets"],
)
def test_same_table_gives_the_same_topics_and_ids(name, content, lda, folder, save, tmp_path):
    run = lda("run", save(name, content), "-k", "4", "-o", "out", cwd=tmp_path).ok()
    assert "text from '用户原话'" in run.stderr
    assert (tmp_path / "out/topics.json").read_bytes() == (folder / "out/topics.json").read_bytes()
    assert read_csv(tmp_path / "out/documents.csv") == read_csv(folder / "out/documents.csv")


def test_infer_keeps_the_ids_of_piped_records(lda, folder):
    record = json.dumps({"id": 1234567890123456789, "body": TEXTS[0]})
    answer = lda("infer", "-", "-m", "out", cwd=folder, input=record).ok()
    assert json.loads(answer.stdout)["id"] == "1234567890123456789"


def test_bad_bytes_exit_2_and_leave_the_last_run_whole(lda, folder, save):
    before = (folder / "out/topics.json").read_bytes()
    run = lda("run", save("a.txt", "\n".join(TEXTS).encode() + b"\n\xff\n"), "-k", "4", "-o", "out", cwd=folder)
    assert run.code == 2
    assert "a.txt, line 121" in run.stderr
    assert "Traceback" not in run.stderr
    assert (folder / "out/topics.json").read_bytes() == before


def test_a_run_names_the_columns_that_would_give_trends_and_groups(lda, tmp_path):
    write_csv(tmp_path / "a.csv", [row | {"price": f"2024.{len(row['text'])}"} for row in planted_rows(80)])
    said = lda("prepare", "a.csv", cwd=tmp_path).ok().stderr
    assert "temporal.time_field to 'time'. To compare groups, set data.group_fields to 'theme' or 'region'." in said
    named = ("--set", "temporal.time_field=time", "--set", "data.group_fields=region")
    assert ", set " not in lda("prepare", "a.csv", *named, cwd=tmp_path).ok().stderr


def test_plain_lines_from_a_pipe_are_read_without_a_word(lda):
    assert lda("tokens", "-", input="late parcel") == (0, "late parcel\n", "")
