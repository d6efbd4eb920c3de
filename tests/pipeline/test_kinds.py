"""Every kind of model through the real command."""

import json
import shutil

import openpyxl
import pytest

from tests.models.variants import VARIANTS, flags
from tests.support import FOUR_THEMES, THEMES, ids_by_theme, planted_rows, read_csv, read_json, write_csv

DATED = ("--set", "temporal.time_field=time", "--set", "runtime.workers=1")
SIZES = ("delivery", "delivery", "delivery", "billing", "billing", "login", "battery") * 2 + ("login",)


@pytest.fixture(scope="module", params=[variant for variant in VARIANTS if variant not in ("lda", "plsa-tfidf")])
def first_run(request, lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    rows = planted_rows(450, SIZES)
    rows[5]["text"] = ""
    write_csv(folder / "in.csv", rows)
    command = ("run", "in.csv", *flags(request.param), *DATED, "--set", "sweep.k_values=[2,4,6]")
    lda(*command, cwd=folder).ok()
    return request.param, folder, command, rows


def test_the_sweep_finds_the_themes(first_run):
    variant, folder, *_ = first_run
    assert len(read_json(folder / "output/topics.json")) == 4
    assert set(ids_by_theme(folder / "output")) == set(FOUR_THEMES)
    assert all(bool(point["perplexity"]) != (variant == "lsa") for point in read_csv(folder / "output/sweep.csv"))
    assert ("it has no perplexity" in (folder / "output/report.html").read_text()) == (variant == "lsa")


def test_infer_agrees_with_the_run(lda, first_run):
    _, folder, *_ = first_run
    inferred = [json.loads(line) for line in lda("infer", "in.csv", cwd=folder).ok().stdout.splitlines()]
    for row, record in zip(read_csv(folder / "output/documents.csv"), inferred, strict=True):
        assert row["topic_id"] == ("" if record["topic_id"] is None else str(record["topic_id"]))
        assert float(row["share"] or 0) == pytest.approx(max(record["shares"].values(), default=0), abs=2e-4)
    assert inferred[5]["topic_id"] is None


def test_ids_last_through_an_update_and_a_night(lda, first_run, tmp_path):
    variant, source, command, rows = first_run
    folder = shutil.copytree(source, tmp_path / "copy", symlinks=True)
    before, more = ids_by_theme(folder / "output"), planted_rows(90, SIZES, seed=1, first_id=1000)
    result = lda("update", write_csv(folder / "more.csv", more), cwd=folder)
    refuses = variant in ("dtm", "lsa")
    assert (result.code, "Use `lda run`" in result.stderr) == (2 * refuses, refuses)
    assert len(read_csv(folder / "output/documents.csv")) == len(rows) + len(more) * (not refuses)
    assert ids_by_theme(folder / "output") == before
    write_csv(folder / "in.csv", rows[30:] + more)
    lda(*command, cwd=folder).ok()
    assert ids_by_theme(folder / "output") == before


def sheet(folder, name):
    return list(openpyxl.load_workbook(folder / "output/topics.xlsx")[name].iter_rows(min_row=2, values_only=True))


def test_reports_show_planted_correlations(lda, tmp_path):
    themes = list(THEMES)[:6]
    rows, extras = (
        planted_rows(600, themes, length=16),
        planted_rows(600, ["billing", "delivery", *themes[2:]], length=5, seed=1),
    )
    write_csv(
        tmp_path / "in.csv",
        [row | {"text": f"{row['text']} {extra['text']}"} for row, extra in zip(rows, extras, strict=True)],
    )
    lda("run", "in.csv", "-k", 6, *flags("ctm"), cwd=tmp_path).ok()
    ids = ids_by_theme(tmp_path / "output")
    first, _, second, _, correlation = sheet(tmp_path, "Correlations")[0]
    assert {first, second} == {ids["billing"], ids["delivery"]} and correlation > 0.4
    partners = {
        t["topic_id"]: [p["topic_id"] for p in t["goes_with"]] for t in read_json(tmp_path / "output/topics.json")
    }
    assert {i: some for i, some in partners.items() if some} == {first: [second], second: [first]}
    assert f"Goes with topic {second}" in lda("topics", first, cwd=tmp_path).ok().stdout

    (tmp_path / "output/decisions.yaml").write_text(f"topics:\n  {first}:\n    merge_into: {second}\n")
    lda("export", cwd=tmp_path).ok()
    assert len(sheet(tmp_path, "Correlations")) == 10


def test_reports_show_planted_drift_and_new_windows_refit(lda, tmp_path):
    rows = planted_rows(1200)
    for row in rows[600:]:
        row["text"] = row["text"].replace("courier", "drone")
    write_csv(tmp_path / "in.csv", [row for row in rows if not row["time"].startswith("2024-02")])
    command = ("run", "in.csv", "-k", 4, *flags("dtm"), *DATED)
    lda(*command, cwd=tmp_path).ok()
    ids, topics = ids_by_theme(tmp_path / "output"), read_json(tmp_path / "output/topics.json")
    moves = {
        t["topic_id"]: (t["rising_words"], t["fading_words"]) for t in topics if t["rising_words"] + t["fading_words"]
    }
    assert moves == {ids["delivery"]: (["drone"], ["courier"])}
    by_window = {row[2]: row for row in sheet(tmp_path, "Words by window") if row[0] == ids["delivery"]}
    assert list(by_window) == ["2024-01", "2024-03", "2024-04", "2024-05", "2024-06", "2024-07"]
    assert "courier" in by_window["2024-01"][4] and "drone" not in by_window["2024-01"][4]
    assert "drone" in by_window["2024-07"][4] and by_window["2024-07"][5] == "Forecast"
    assert [row[2] for row in sheet(tmp_path, "Rising and fading words")] == ["drone", "courier"]
    assert "Rising words: drone" in lda("topics", ids["delivery"], cwd=tmp_path).ok().stdout

    (tmp_path / "output/decisions.yaml").write_text(f"topics:\n  {ids['delivery']}:\n    merge_into: {ids['login']}\n")
    lda(*command, "--set", "temporal.window_size=3", cwd=tmp_path).ok()
    table = read_csv(tmp_path / "output/words_by_window.csv")
    assert {(row["window"], row["forecast"]) for row in table} == {("2024-01", "0"), ("2024-04", "0"), ("2024-07", "1")}
    assert {row["topic_id"] for row in table if row["word"] == "drone"} == {str(ids["login"])}
    lda("run", "in.csv", "-k", 4, cwd=tmp_path).ok()
    assert not (tmp_path / "output/words_by_window.csv").exists()


def test_lsa_shows_both_sides_of_an_axis(lda, tmp_path):
    rows, shared = planted_rows(300, ("delivery", "billing"), length=6), planted_rows(300, ("food",), length=6, seed=1)
    write_csv(
        tmp_path / "in.csv",
        [row | {"text": f"{row['text']} {more['text']}"} for row, more in zip(rows, shared, strict=True)],
    )
    printed = lda("run", "in.csv", "-k", 2, *flags("lsa"), "--set", "dictionary.max_df=1.0", cwd=tmp_path).ok().stdout
    common, contrast = sorted(read_json(tmp_path / "output/topics.json"), key=lambda topic: topic["topic_id"])
    assert min(common["word_weights"]) > 0 and "↔" not in common["name"]
    weights = dict(zip(contrast["top_words"], contrast["word_weights"], strict=True))
    assert weights["parcel"] * weights["invoice"] < 0 and "↔" in contrast["name"]
    assert any("two opposite kinds" in note for note in contrast["health"]["notes"])
    negative = min(weights, key=weights.get)
    assert f"−{negative}" in printed and any(f"−{negative}" in row[2] for row in sheet(tmp_path, "Topics"))
    assert min(row[4] for row in sheet(tmp_path, "Words")) == pytest.approx(weights[negative], abs=1e-5)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [(flags("dtm"), "temporal.time_field"), ([*flags("btm"), "--set", "model.weighting=tfidf"], "lda and plsa")],
)
def test_settings_that_a_kind_cannot_follow_are_refused(lda, settings, remedy):
    result = lda("run", "-", *settings, input="some text\n")
    assert result.code == 2 and remedy in result.stderr and "Traceback" not in result.stderr
