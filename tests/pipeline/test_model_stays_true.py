"""What a trained model promises, whatever is asked of it or done around it."""

import json
import re
import shutil
from functools import partial

import psutil
import pytest

import lda_cli
from tests.faults import kill_a_segmenter
from tests.support import FOUR_THEMES, THEMES, outputs_of, planted_rows, read_csv, write_csv

MIXED = "parcel courier depot van invoice"


def shares(lda, project, texts, *flags):
    lines = lda("infer", "-", *flags, input="\n".join(texts), cwd=project).ok().stdout.splitlines()
    return [json.loads(line)["shares"] for line in lines]


def test_shares_do_not_depend_on_earlier_calls(first_run):
    model = lda_cli.load_model(first_run[0] / "output")
    [first] = model.infer([MIXED])
    many = model.infer([row["text"] for row in planted_rows(3000, seed=5)] + [MIXED])
    assert many[-1] == model.infer([MIXED])[0] == first


def test_shares_are_cut_off_only_by_the_setting_and_never_in_infer(lda, project, out):
    [inferred] = shares(lda, project, [MIXED], "--set", "postprocess.min_topic_prob=0.5")
    assert len(inferred) == 4 and min(inferred.values()) < 0.05
    assert sum(inferred.values()) == pytest.approx(1, abs=1e-6)
    lda("export", "--set", "postprocess.min_topic_prob=0", cwd=project).ok()
    for row in read_csv(out / "documents.csv"):
        all_shares = [float(row["share"]), *json.loads(row["other_topics"]).values()]
        assert (len(all_shares), sum(all_shares)) == (4, pytest.approx(1, abs=1e-3))


def test_the_vocabulary_travels_with_the_model_and_another_is_refused_with_the_remedy(lda, project, out):
    narrower = ("--set", "dictionary.max_features=20")
    assert shares(lda, project, [MIXED], *narrower) == shares(lda, project, [MIXED])
    lda("run", *narrower, "-o", "other", cwd=project).ok()
    for name in ("words.txt", "keys.txt"):
        (out / "model" / name).unlink()
        shutil.copy(project / "other/model" / name, out / "model")
    refused = lda("infer", "-", input=MIXED, cwd=project)
    assert (refused.code, refused.stdout) == (2, "")
    assert "does not match" in refused.stderr and "lda run --fresh" in refused.stderr


def test_old_words_keep_their_topics_when_an_update_adds_words(lda, project):
    def topics_of(words):
        return [max(found, key=found.get, default=None) for found in shares(lda, project, words)]

    old = [word for theme in FOUR_THEMES for word in THEMES[theme]]
    *before, unknown = topics_of([*old, "aardvark"])
    new = planted_rows(120, seed=1, first_id=401)
    for row in new[::4]:
        row["text"] = f"aardvark, {row['text']}, aardvark, aardvark"
    lda("update", write_csv(project / "new.csv", new), cwd=project).ok()
    assert unknown is None
    assert topics_of([*old, "aardvark"]) == [*before, before[0]]


def test_trends_take_no_more_training_than_the_same_run_without_dates(lda, first_run, tmp_path):
    folder, dated = first_run
    undated = lda("run", folder / "tickets.csv", "-k", 4, "--set", "data.text_field=text", cwd=tmp_path).ok()
    steps = partial(re.findall, r"Iter \d+/\d+ \| LogLik: \S+")
    assert steps(dated.stderr) == steps(undated.stderr) != []
    assert (folder / "output/topic_evolution.csv").exists()


def test_a_dead_worker_ends_the_run_with_a_message_no_children_and_the_last_model_intact(lda, project, out):
    before = outputs_of(out)
    write_csv(project / "tickets.csv", planted_rows(4000, seed=1))
    fault = partial(kill_a_segmenter, project / "children")
    result = lda("run", "-q", "--set", "runtime.workers=2", cwd=project, before=fault)
    assert result.code == 1 and "worker process died" in result.stderr and len(result.stderr.splitlines()) == 1
    children = list(map(int, (project / "children").read_text().split()))
    assert len(children) == 2 and not any(map(psutil.pid_exists, children))
    assert outputs_of(out) == before
    assert len(shares(lda, project, [MIXED])[0]) == 4
