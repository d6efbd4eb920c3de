import json
import random
import shutil
from collections import defaultdict
from datetime import datetime

import pytest
from openpyxl import load_workbook

from tests.support import FOUR_THEMES, ids_by_theme, planted_rows, read_csv, read_json, write_csv

THEMES = (*FOUR_THEMES, "food")
SETTINGS = """
model: {n_topics: 5}
data: {input_path: tickets.csv}
temporal: {time_field: time, window_unit: month, window_size: 1, start_date: "2024-01-01", end_date: "2024-08-31"}
"""


def tickets():
    """January to June, with a billing spike in April; then an empty July, a thin August and some odd rows."""
    rows = planted_rows(1800, THEMES, days=182)
    spike = planted_rows(150, ["billing"], seed=1, first_id=5000)
    for number, row in enumerate(spike):
        row.update(time=f"2024-04-10 {number % 24:02}:30:00", text=f"{row['text']} chargeback ann{number}@example.com")
    odd = planted_rows(23, THEMES, seed=2, first_id=6000)
    for row, time in zip(odd, ["2024-08-31 23:59:59"] * 20 + ["", "", "2024-09-01 00:00:00"], strict=True):
        row["time"] = time
    rows += spike + odd
    random.Random(0).shuffle(rows)
    return rows


@pytest.fixture(scope="module")
def home(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trends")
    write_csv(folder / "tickets.csv", tickets())
    (folder / "setting.conf").write_text(SETTINGS)
    lda("run", cwd=folder).ok()
    return folder


@pytest.fixture
def copy(home, tmp_path):
    return shutil.copytree(home, tmp_path / "copy")


def test_strengths_sum_to_one_and_thin_windows_have_none(home):
    windows = defaultdict(list)
    for row in read_csv(home / "output/topic_evolution.csv"):
        windows[row["window"]].append(row)
    assert list(windows) == [f"2024-{month:02}" for month in range(1, 9)]
    assert {int(row["topic_id"]) for row in windows["2024-01"]} == set(ids_by_theme(home / "output").values())
    assert sum(float(row["strength"]) for row in windows["2024-04"]) == pytest.approx(1, abs=1e-4)
    for month, documents in (("2024-07", "0"), ("2024-08", "20")):
        assert {(row["strength"], row["thin"], row["window_docs"]) for row in windows[month]} == {
            ("", "true", documents)
        }


def test_a_spike_has_its_size_words_and_masked_examples(home):
    [alert] = read_json(home / "output/alerts.json")
    billing = ids_by_theme(home / "output")["billing"]
    assert (alert["kind"], alert["topic_id"], alert["window"]) == ("spike", billing, "2024-04")
    assert alert["ratio"] == pytest.approx(alert["strength"] / alert["baseline"], abs=0.01)
    assert 2 < alert["ratio"] < 2.6
    assert "chargeback" in alert["words"][0]
    assert alert["examples"]
    for example in alert["examples"]:
        assert datetime.fromisoformat(example["time"]).month == 4
        assert example["text"].endswith("chargeback [email]")


def test_the_terminal_and_json_show_the_run(lda, home):
    shown = lda("trends", cwd=home).ok().stdout
    trends = json.loads(lda("trends", "-m", home / "output", "--json").ok().stdout)
    assert (trends["undated"], trends["outside"], trends["movements"]) == (2, 1, [])
    assert trends["alerts"] == read_json(home / "output/alerts.json")
    for expected in (trends["alerts"][0]["message"], "2 of 8 windows", "no date: 2", "chargeback", "█"):
        assert expected in shown


def test_the_workbook_has_charts_and_gaps(home):
    workbook = load_workbook(home / "output/topics.xlsx")
    assert len(workbook["Trends"]._charts) >= 3
    assert workbook["Spikes"]["A2"].value == "2024-04"
    assert [cell.value for cell in workbook["By window"][9]] == ["2024-08", 20, "too thin", *[None] * 5]


def test_other_windows_need_no_input_and_keep_the_model(lda, copy):
    model = (copy / "output/model/topic_word.npy").read_bytes()
    (copy / "tickets.csv").unlink()
    weekly = ["--set", "temporal.window_unit=week", "--set", "temporal.min_docs=50", "--set", "report.language=zh"]
    assert "激增" in lda("trends", *weekly, cwd=copy).ok().stdout
    assert [alert["window"] for alert in read_json(copy / "output/alerts.json")] == ["2024-04-08"]
    assert read_csv(copy / "output/topic_evolution.csv")[0]["window"] == "2024-01-01"
    assert (copy / "output/model/topic_word.npy").read_bytes() == model


def test_a_range_without_documents_says_so(lda, copy):
    shown = lda("trends", "--set", "temporal={start_date: 2030-01-01, end_date: 2030-12-31}", cwd=copy).ok().stdout
    assert "No document is dated inside" in shown
    assert read_csv(copy / "output/topic_evolution.csv") == read_json(copy / "output/alerts.json") == []


def test_each_alert_sets_the_exit_code_once(lda, copy):
    for command in ("trends", "run"):
        first = lda(command, "-q", "--fail-on-alert", cwd=copy)
        assert (first.code, "2024-04" in first.stderr, "chargeback" in first.stderr) == (3, True, True)
        assert lda(command, "-q", "--fail-on-alert", cwd=copy).code == 0
    assert len(read_json(copy / "output/alerts.json")) == 1


def test_a_run_without_dates_has_new_topic_alerts_and_says_how_to_get_trends(lda, tmp_path):
    rows = planted_rows(600)
    write_csv(tmp_path / "a.csv", rows)
    lda("run", "a.csv", "-k", "5", "--fail-on-alert", cwd=tmp_path).ok()
    assert read_json(tmp_path / "output/alerts.json") == []
    assert not (tmp_path / "output/topic_evolution.csv").exists()
    refused = lda("trends", cwd=tmp_path)
    assert (refused.code, "temporal.time_field=time`" in refused.stderr) == (2, True)

    write_csv(tmp_path / "a.csv", rows + planted_rows(80, ["music"], first_id=9000))
    assert lda("run", "a.csv", "-k", "5", "--fail-on-alert", cwd=tmp_path).code == 3
    [alert] = read_json(tmp_path / "output/alerts.json")
    music = ids_by_theme(tmp_path / "output")["music"]
    assert (alert["kind"], alert["topic_id"], alert["window"]) == ("new_topic", music, None)
    assert "6 windows" in lda("trends", "--set", "temporal.time_field=time", cwd=tmp_path).ok().stdout


def test_a_trained_model_says_that_it_waits_for_its_export(lda, copy):
    assert "`lda export -o " in lda("train", "-k", "4", "-o", "output", cwd=copy).ok().stderr
    assert "not in use until you run `lda export`" in lda("topics", cwd=copy).ok().stderr
    assert "with -m DIR" in lda("topics", "-o", "output", cwd=copy).stderr


def test_the_visible_files_alone_show_the_trends(lda, copy):
    shutil.rmtree(copy / "output/.lda")
    assert "chargeback" in lda("trends", cwd=copy).ok().stdout
    assert lda("trends", "--set", "temporal.window_unit=week", cwd=copy).code == 2


def test_a_folder_without_a_run_is_refused(lda):
    refused = lda("trends")
    assert (refused.code, "lda run" in refused.stderr) == (2, True)


def test_a_topic_that_was_set_aside_stays_in_the_table_and_raises_no_alert(lda, copy):
    billing = ids_by_theme(copy / "output")["billing"]
    write_csv(copy / "review.csv", [{"Topic_ID": billing, "Relevance": 1, "Coherence": 1, "Coverage": 1}])
    (copy / "review.csv").rename(copy / "output/review.csv")
    assert "set aside 1" in lda("review", "review.csv", cwd=copy / "output").ok().stderr  # its folder is the run's
    assert read_json(copy / "output/alerts.json") == []
    assert "-1" in {row["topic_id"] for row in read_csv(copy / "output/topic_evolution.csv")}


def test_one_ordinary_fit_recovers_a_rise_in_40_000_documents_over_20_periods(lda, tmp_path):
    rows, rng = planted_rows(40_000, length=6), random.Random(0)
    for row in rows:
        period = rng.triangular(0, 20, 20) if row["theme"] == "battery" else rng.uniform(0, 20)
        row["time"] = f"2024-03-{int(period) + 1:02}"
    write_csv(tmp_path / "a.csv", rows)
    lda("run", "a.csv", "-k", "4", "--set", "temporal={time_field: time, window_unit: day}", cwd=tmp_path).ok()
    trends = read_json(tmp_path / "output/trends.json")
    rising = [move["topic_id"] for move in trends["movements"] if move["direction"] == "rising"]
    assert (len(trends["windows"]), trends["spikes"]) == (20, [])
    assert rising == [ids_by_theme(tmp_path / "output")["battery"]]
