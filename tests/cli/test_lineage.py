import json
import shutil

import pytest
from openpyxl import load_workbook

from tests.history import CHANGES, MONTHS, changes_in, history_rows
from tests.support import planted_rows, read_csv, write_csv

DATED = ("--set", "temporal.time_field=time")


@pytest.fixture(scope="module")
def home(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lineage")
    lda("run", write_csv(folder / "tickets.csv", history_rows()), "-k", 7, *DATED, cwd=folder).ok()
    (folder / "table.txt").write_text(lda("trends", "--lineage", cwd=folder).ok().stdout)
    return folder


@pytest.fixture
def copy(home, tmp_path):
    return shutil.copytree(home, tmp_path / "copy")


def trace(lda, folder, **settings):
    flags = [part for key, value in settings.items() for part in ("--set", f"lineage.{key}={value}")]
    return json.loads(lda("trends", "--lineage", "--json", *flags, cwd=folder).ok().stdout)


@pytest.mark.parametrize("settings", [{}, {"similarity": "vectors"}, {"kind": "btm", "n_topics": 8}], ids=str)
def test_a_planted_history_is_recovered(lda, copy, settings):
    lineage = trace(lda, copy, **settings)
    assert changes_in(lineage) == sorted(CHANGES)
    assert sum(event["kind"] == "continuation" for event in lineage["events"]) == 20


def test_k_means_joins_a_theme_that_was_fitted_twice(lda, copy):
    assert len(changes_in(trace(lda, copy, n_topics=9, kmeans=False))) > len(CHANGES)
    assert changes_in(trace(lda, copy, kmeans=True)) == sorted(CHANGES)


def test_thin_and_empty_windows_are_bridged(lda, home):
    lineage = trace(lda, home)
    assert [(stop["window"], stop["skipped_before"]) for stop in lineage["windows"]] == [
        (month, int(month == "2024-06")) for month in MONTHS
    ]
    assert "fewer than 100 documents: 2" in lineage["notes"][0]


def test_every_format_has_the_table(home):
    rows = read_csv(home / "output/lineage.csv")
    assert {(row["window"], row["event"]) for row in rows if row["event"] != "continuation"} == {c[:2] for c in CHANGES}
    sheet = list(load_workbook(home / "output/topics.xlsx")["Lineage"].values)
    assert [(row[0], row[1].lower()) for row in sheet[1:]] == [(row["window"], row["event"]) for row in rows]
    table, page = (home / "table.txt").read_text(), (home / "output/report.html").read_text(encoding="utf-8")
    for row in rows:
        assert row["event"].title() in table
        assert row["event"] == "continuation" or all(name in table for name in row["to"].split("; "))
    diagram = page.partition('id="lineage-flow"')[2].partition("</svg>")[0]
    assert [diagram.count(f'class="{mark}"') for mark in ("birth", "death", "branch", "strand")] == [1, 1, 2, 22]


def test_another_threshold_fits_nothing_again_and_lineage_can_be_turned_off(lda, copy):
    result = lda("trends", "--lineage", "--set", "lineage.threshold=0.99", cwd=copy).ok()
    assert "Fitting" not in result.stderr and "continuations: 0" in result.stdout
    lda("trends", "--set", "lineage.enabled=false", cwd=copy).ok()
    assert not list(copy.glob("output/lineage.*"))


def test_one_window_or_no_dates_get_a_message(lda, copy, tmp_path):
    assert "needs two windows" in lda("trends", "--lineage", "--set", "temporal.window_size=12", cwd=copy).ok().stdout
    lda("run", write_csv(tmp_path / "plain.csv", planted_rows(100)), "-k", 4, cwd=tmp_path).ok()
    result = lda("trends", "--lineage", cwd=tmp_path)
    assert result.code == 2 and "temporal.time_field" in result.stderr


def test_a_steady_chinese_corpus_only_continues_on_any_number_of_workers(lda, tmp_path):
    write_csv(tmp_path / "zh.csv", planted_rows(500, language="zh", days=58))
    flags = (*DATED, "--set", "lineage={enabled: true, similarity: vectors}")
    for workers in (1, 2):
        lda("run", "zh.csv", "-k", 4, "-o", workers, *flags, "--set", f"runtime.workers={workers}", cwd=tmp_path).ok()
    assert (tmp_path / "1/lineage.json").read_bytes() == (tmp_path / "2/lineage.json").read_bytes()
    assert [row["event"] for row in read_csv(tmp_path / "1/lineage.csv")] == ["continuation"] * 4
    assert "延续" in lda("trends", "--lineage", "-m", "1", cwd=tmp_path).ok().stdout
