import os
import re
import shutil

import numpy as np
import pytest

from tests.faults import break_assignment
from tests.support import (
    EVERY_PARAMETER,
    FOUR_THEMES,
    ids_by_theme,
    outputs_of,
    planted_rows,
    planted_texts,
    read_csv,
    read_json,
    write_csv,
    write_lines,
)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_run_writes_every_output_and_prints_the_topics(first_run):
    folder, result = first_run
    out = folder / "output"
    assert set(ids_by_theme(out)) == set(FOUR_THEMES)
    assert [row["id"] for row in read_csv(out / "documents.csv")] == [row["id"] for row in planted_rows()]
    assert {"topics.xlsx", "report.html", "vocab.tsv", "topic_evolution.csv"} < {path.name for path in out.iterdir()}
    assert "parcel" in result.stdout and "Iter" not in result.stdout
    assert re.search(r"Iter \d+/\d+ \| LogLik: .* \| Delta: ", (folder / "logs/lda_training.log").read_text())
    run = read_json(out / "run.json")
    assert (run["rows"]["documents"], run["settings"]["model"]["n_topics"]) == (400, 4)
    assert 0 < run["seconds"]["train"] < run["seconds"]["total"]
    topic_word = np.load(out / "model/topic_word.npy")
    assert topic_word.shape == (4, len((out / "model/words.txt").read_text().split()))
    np.testing.assert_allclose(topic_word.sum(axis=1), 1, rtol=1e-5)


def test_an_unchanged_run_trains_nothing_and_gives_the_same_outputs(lda, project, out):
    before = outputs_of(out)
    (out / "topics.json").unlink()
    result = lda("run", "--set", "runtime={workers: 1, batch_size: 7}", cwd=project).ok()
    assert "Iter" not in result.stderr
    assert outputs_of(out) == before
    assert read_json(out / "run.json")["seconds"]["train"] == 0


def test_fresh_gives_what_a_new_folder_gives_on_any_workers_and_batches(lda, first_run, project, out):
    lda("run", "-k", 3, cwd=project).ok()
    lda("run", "--fresh", "--set", "runtime={workers: 3, batch_size: 7}", cwd=project).ok()
    assert outputs_of(out) == outputs_of(first_run[0] / "output")


def test_a_file_of_every_parameter_runs_from_anywhere_and_follows_its_stopwords(lda, tmp_path):
    from gensim.corpora import Dictionary

    for name in ("data", "config"):
        (tmp_path / name).mkdir()
    write_lines(tmp_path / "data/raw_texts.txt", planted_texts(100))
    (tmp_path / "setting.conf").write_text(EVERY_PARAMETER)
    for dropped, kept in (("parcel", "courier"), ("courier", "parcel")):
        write_lines(tmp_path / "config/stopwords.txt", [dropped])
        lda("run", "-c", tmp_path / "setting.conf").ok()
        words = Dictionary.load(str(tmp_path / "output/vocab.pkl")).token2id
        assert kept in words and dropped not in words
    assert len(read_json(tmp_path / "output/topics.json")) == 20


def test_each_stage_command_builds_on_the_one_before(lda, tmp_path):
    write_csv(tmp_path / "a.csv", planted_rows())
    grid = ("--set", "sweep.k_values=[2, 4, 6]")
    assert "400 documents" in lda("prepare", "a.csv", cwd=tmp_path).ok().stderr
    assert "chosen" in lda("sweep", "a.csv", *grid, cwd=tmp_path).ok().stdout
    assert {row["k"] for row in read_csv(tmp_path / "output/sweep.csv")} >= {"2", "4", "6"}
    assert "Iter" in lda("train", "a.csv", *grid, cwd=tmp_path).ok().stderr
    assert not (tmp_path / "output/topics.json").exists()
    (tmp_path / "a.csv").unlink()
    assert "Iter" not in lda("export", cwd=tmp_path).ok().stderr
    assert set(ids_by_theme(tmp_path / "output")) == set(FOUR_THEMES)
    assert (tmp_path / "output/logs/lda_training.log").exists()


def test_export_continues_the_last_run_and_takes_edits(lda, project, out):
    texts = "\n".join(planted_texts(90, ("food", "travel", "music")))
    lda("run", "-", "-k", 3, "--set", "temporal.time_field=", input=texts, cwd=project).ok()
    edit(project / "setting.conf", "model:", "postprocess: {top_words_per_topic: 5}\nmodel:")
    assert "Iter" not in lda("export", cwd=project).ok().stderr
    assert set(ids_by_theme(out)) == {"food", "travel", "music"}
    assert len(read_json(out / "topics.json")[0]["top_words"]) == 5
    assert not (out / "topic_evolution.csv").exists()

    edit(project / "setting.conf", "n_topics: 4", "n_topics: 2")
    lda("export", "-o", out).ok()
    assert (len(read_json(out / "topics.json")), len(read_csv(out / "documents.csv"))) == (2, 90)


def test_export_reads_other_columns_only_from_the_same_input(lda, project):
    assert "Iter" not in lda("export", "--set", "data.group_fields=region", cwd=project).ok().stderr
    write_csv(project / "tickets.csv", planted_rows(seed=1))
    result = lda("export", "--set", "data.group_fields=theme", cwd=project)
    assert result.code == 2 and "lda run" in result.stderr


def test_export_writes_a_model_for_gensim(lda, project):
    from gensim.models import LdaModel

    lda("export", "--tidy", "--gensim", "g/lda.model", cwd=project).ok()
    assert LdaModel.load(str(project / "g/lda.model")).num_topics == 4
    assert (project / "output/tidy_topic_words.csv").exists()
    assert lda("export", "--gensim", "tickets.csv", cwd=project).code == 2


def test_outputs_are_never_taken_as_input(lda, first_run, tmp_path):
    shutil.copy(first_run[0] / "tickets.csv", tmp_path)
    for inputs in (["."], ["."], ["documents.csv", "tickets.csv"]):
        lda("run", *inputs, "-o", ".", "-k", 4, cwd=tmp_path).ok()
        assert read_json(tmp_path / "run.json")["rows"]["documents"] == 400
    assert lda("run", "documents.csv", "-o", ".", cwd=tmp_path).code == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        (["empty.txt"], "empty"),
        (["noise.txt", "--set", "temporal.time_field="], "clean"),
        (["-k", 500], "500 topics"),
        (["-k", 0], "model.n_topics"),
        (["-c", "noise.txt"], "noise.txt"),
        (["-o", "tickets.csv/out"], "Cannot write"),
        (["--set", "data.vocab_path=tickets.csv"], "both an input and an output"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_outputs_whole(lda, project, out, arguments, message):
    (project / "empty.txt").touch()
    write_lines(project / "noise.txt", ["the 123", "of !!!"])
    before = outputs_of(out)
    result = lda("run", "-q", *arguments, cwd=project)
    assert (result.code, result.stdout) == (2, "")
    assert message in result.stderr and len(result.stderr.splitlines()) == 1
    assert outputs_of(out) == before


def test_a_review_leaves_a_trained_model_waiting_for_export(lda, project, out):
    lda("run", "--tidy", cwd=project).ok()
    files = set(outputs_of(out))
    lda("train", "-k", 3, cwd=project).ok()
    lda("review", out / "topics.xlsx", cwd=project).ok()
    lda("export", cwd=project).ok()
    assert len(read_json(out / "topics.json")) == 3
    assert files <= set(outputs_of(out))


def test_an_edited_output_that_a_run_lacks_is_saved_aside(lda, project, out):
    sweep = ("--set", "sweep.enabled=true", "--set", "sweep.k_values=[3, 4]")
    lda("run", *sweep, cwd=project).ok()
    (out / "sweep.csv").write_text("mine")
    lda("run", cwd=project).ok()
    lda("run", *sweep, cwd=project).ok()
    assert [path.read_text() for path in out.glob("sweep.saved-*")] == ["mine"]


def test_documents_are_assigned_again_only_after_a_merge(lda, project, out):
    decisions, rows = out / "decisions.yaml", (out / "documents.csv").read_bytes()
    lda("export", "--set", "postprocess.top_words_per_topic=12", cwd=project, before=break_assignment).ok()
    assert (out / "documents.csv").read_bytes() == rows
    decisions.write_text("topics: {0: {name: Renamed}}")
    lda("export", cwd=project, before=break_assignment).ok()
    decisions.write_text("topics: {0: {merge_into: 1}}")
    lda("export", cwd=project).ok()
    assert {row["topic_id"] for row in read_csv(out / "documents.csv")} == {"1", "2", "3"}


def test_exporting_again_needs_no_numba_and_gives_the_same_outputs(lda, project, out):
    before = outputs_of(out)
    imports = lda("run", cwd=project, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).ok().stderr
    assert "numpy" in imports and "numba" not in imports and "gensim" not in imports
    assert outputs_of(out) == before
