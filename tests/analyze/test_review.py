import csv
import shutil
import subprocess

import openpyxl
import pytest

from lda_cli.analyze.findings import analyse
from lda_cli.analyze.review.apply import has_unapplied_review, read_review
from lda_cli.analyze.review.decisions import Decision, Decisions
from lda_cli.core.errors import InputError
from lda_cli.report.workbook.book import write_workbook
from tests.analyze.made_run import IDS, planted_run

NONE = Decisions()
STANDING = Decisions(
    {7: Decision("Parcels", scores={"relevance": 3.33}, notes="call 415-555-0134"), 2: Decision(merge_into=7)}
    | {11: Decision(set_aside=True, scores={"relevance": 1.0, "coherence": 2.0})}
)


def workbook_of(folder, decisions):
    write_workbook(analyse(planted_run(folder, decisions=decisions)), folder / "topics.xlsx")
    return folder / "topics.xlsx"


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return workbook_of(tmp_path_factory.mktemp("blank"), NONE)


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    return workbook_of(tmp_path_factory.mktemp("reviewed"), STANDING)


def fill(source, path, cells):
    book = openpyxl.load_workbook(source)
    header, *rows = book["Review"].iter_rows()
    for row in rows:
        for heading, cell in zip(header, row, strict=True):
            cell.value = cells.get(row[0].value, {}).get(heading.value, cell.value)
    book.save(path)
    return path


def table(path, *rows, header="Topic_ID,Name,Relevance,Coherence,Coverage,Merge_Into,Notes"):
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
    return path


def apply(*paths, decisions=NONE, ids=IDS, lineage="first"):
    return read_review(paths, ids, decisions, lineage)


def test_a_name_alone_is_enough(blank, tmp_path):
    decisions, conflicts = apply(fill(blank, tmp_path / "a.xlsx", {2: {"Name": " Billing\n"}, 4: {"Name": 2024}}))
    assert (decisions.topics, conflicts) == ({2: Decision("Billing"), 4: Decision("2024")}, [])


def test_scores_are_averaged_and_below_three_is_set_aside(tmp_path):
    first = table(tmp_path / "a.csv", "7,,2,3,3", "2,,2,2,2", "4,,1,1,1")
    second = table(tmp_path / "b.csv", "7,,4,3,3", "2,,3,4,4", "4,,5,5,5")
    decisions, conflicts = apply(first, second, first)
    assert [decisions.of(topic_id).set_aside for topic_id in (7, 2, 4)] == [False, True, False]
    assert decisions.of(2).scores == {"relevance": 2.5, "coherence": 3, "coverage": 3}
    assert len(conflicts) == 1
    assert "Topic 4" in conflicts[0]


def test_conflicting_names_and_merges_are_reported(tmp_path):
    paths = [
        table(tmp_path / f"{i}.csv", *rows) for i, rows in enumerate([["7,A", "2,,,,,4"], ["7,B", "2,,,,,11"], ["7,B"]])
    ]
    decisions, conflicts = apply(*paths)
    assert decisions.topics == {7: Decision("B")}
    assert all(part in " ".join(conflicts) for part in ("“A”", "“B”", "0.csv", "Topic 2 has conflicting merges"))


def test_chains_and_circles(tmp_path):
    chain, conflicts = apply(table(tmp_path / "a.csv", "7,,,,,2", "2,,,,,11", "4,,,,,4"))
    assert ([chain.root(topic_id, set(IDS)) for topic_id in IDS], conflicts) == ([11, 11, 11, 4], [])
    circle, conflicts = apply(table(tmp_path / "b.csv", "7,,,,,2", "2,,,,,11", "11,,,,,7"))
    assert [circle.root(topic_id, set(IDS)) for topic_id in IDS] == [2, 2, 2, 4]
    assert "circle" in conflicts[0]
    assert apply(tmp_path / "b.csv", decisions=circle)[0] == circle
    reversed_merge, _ = apply(table(tmp_path / "c.csv", "2,,,,,7"), decisions=Decisions({7: Decision(merge_into=2)}))
    assert reversed_merge.topics == {2: Decision(merge_into=7)}


def test_applying_twice_changes_nothing(blank, tmp_path):
    sheet = fill(blank, tmp_path / "a.xlsx", {7: {"Name": "X", "Notes": "n", "Coverage": 1}, 2: {"Merge_Into": 4}})
    once, _ = apply(sheet, decisions=STANDING)
    assert apply(sheet, decisions=once)[0] == once


def test_untouched_and_older_sheets_undo_nothing(blank, reviewed, tmp_path):
    assert apply(blank, reviewed, decisions=STANDING) == (STANDING, [])
    assert apply(reviewed) == (NONE, [])
    decisions, _ = apply(fill(blank, tmp_path / "old.xlsx", {4: {"Name": "Power"}}), decisions=STANDING)
    assert decisions.topics == STANDING.topics | {4: Decision("Power")}


def test_clearing_a_cell_takes_a_decision_back(reviewed, tmp_path):
    cells = {7: {"Name": None}, 2: {"Merge_Into": None}, 11: {"Relevance": None, "Coherence": None}}
    decisions, _ = apply(fill(reviewed, tmp_path / "a.xlsx", cells), decisions=STANDING)
    assert decisions.topics == {7: Decision(scores={"relevance": 3.33}, notes="call 415-555-0134")}


def test_ended_topics_are_skipped_and_another_model_is_refused(blank, tmp_path):
    sheet = fill(blank, tmp_path / "a.xlsx", {11: {"Name": "Gone"}, 2: {"Name": "Bills", "Merge_Into": 11}})
    decisions, conflicts = apply(sheet, ids=[7, 2, 4, 12])
    assert decisions.topics == {2: Decision("Bills")}
    assert len(conflicts) == 2
    with pytest.raises(InputError, match="another model"):
        apply(sheet, lineage="second")


@pytest.mark.parametrize("typed", ["４", "4.0", " 4 ", "Topic 4", "topic #4", "主题4", "#4", "'4"])
def test_typed_forms(tmp_path, typed):
    decisions, _ = apply(table(tmp_path / "a.csv", f"７.0,,３,4.0,5分,{typed}"))
    assert decisions.topics == {7: Decision(merge_into=4, scores={"relevance": 3, "coherence": 4, "coverage": 5})}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7,,6", "Relevance"),
        ("7,,,good", "Coherence"),
        ("7,,,,,4 or 2", "Merge_Into"),
        ("7,,,,,99", "no topic 99"),
        ("99,Name", "no topic 99"),
        (",Name", "no Topic_ID"),
        ("7," + "x" * 300, "Name is longer"),
    ],
)
def test_mistakes_name_the_row(tmp_path, row, cause):
    with pytest.raises(InputError, match=rf"a\.csv, row 3.*{cause}"):
        apply(table(tmp_path / "a.csv", "2,Fine", row))


@pytest.mark.parametrize("content", [b"", b"id,text\n1,hello", b"PK\x03\x04 broken", bytes(range(256))])
def test_a_file_that_is_no_review_is_refused(tmp_path, content):
    (tmp_path / "a.xlsx").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.xlsx"):
        apply(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8-sig", ","), ("gbk", ","), ("utf-16", "\t"), ("utf-8", ";")]
)
def test_saved_as_csv_with_columns_reordered(reviewed, tmp_path, encoding, separator):
    sheet = fill(reviewed, tmp_path / "a.xlsx", {4: {"Name": "电池续航与充电问题", "Relevance": 5}})
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        rows = openpyxl.load_workbook(sheet)["Review"].values
        csv.writer(file, delimiter=separator).writerows([["My review"], [], *(row[::-1] for row in rows)])
    assert apply(tmp_path / "a.csv", decisions=STANDING) == apply(sheet, decisions=STANDING)


@pytest.mark.skipif(not shutil.which("libreoffice"), reason="needs LibreOffice")
def test_saved_by_libreoffice(reviewed, tmp_path):
    sheet = fill(reviewed, tmp_path / "a.xlsx", {4: {"Name": "电池", "Relevance": 5}})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["libreoffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved"]
    subprocess.run([*command, sheet, reviewed], check=True, capture_output=True)
    assert apply(tmp_path / "saved/a.xlsx", decisions=STANDING) == apply(sheet, decisions=STANDING)
    assert not has_unapplied_review(tmp_path / "saved/topics.xlsx", STANDING)


def test_an_unapplied_review_is_noticed(blank, reviewed, tmp_path):
    assert not has_unapplied_review(tmp_path / "absent.xlsx", NONE)
    assert not has_unapplied_review(blank, NONE)
    assert not has_unapplied_review(reviewed, NONE)
    for cells in ({"Name": "Power"}, {"Notes": "look again"}, {"Relevance": "high"}):
        assert has_unapplied_review(fill(blank, tmp_path / "a.xlsx", {4: cells}), NONE)
    sheet = fill(blank, tmp_path / "a.xlsx", {4: {"Name": "Power"}})
    decisions, _ = apply(sheet)
    assert not has_unapplied_review(sheet, decisions)
    assert has_unapplied_review(sheet, Decisions({}, decisions.applied))
