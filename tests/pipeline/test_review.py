import json
import shutil

from tests.support import fill_review, ids_by_theme, read_csv, read_json


def test_a_review_reaches_the_outputs_and_infer_and_can_be_undone(lda, project, out, tmp_path):
    ids, before = ids_by_theme(out), read_json(out / "topics.json")
    typed = {
        ids["delivery"]: {"Name": "Parcels"},
        ids["login"]: {"Merge_Into": ids["billing"]},
        ids["battery"]: {"Relevance": 1, "Coherence": 2},
    }
    fill_review(out / "topics.xlsx", out / "topics.xlsx", typed)
    (project / "tickets.csv").unlink()
    assert "Iter" not in lda("review", "output/topics.xlsx", cwd=project).ok().stderr
    assert not list(out.glob("*.saved-*"))
    names = {topic["topic_id"]: topic["name"] for topic in read_json(out / "topics.json")}
    assert set(names) == {ids["delivery"], ids["billing"], -1} and names[ids["delivery"]] == "Parcels"
    assert {int(row["topic_id"]) for row in read_csv(out / "documents.csv")} == set(names)
    alone = shutil.copytree(out / "model", tmp_path / "alone")
    for model in (out, alone):
        lines = lda("infer", "-m", model, "-", input="password login\ncharger voltage\n").ok().stdout.splitlines()
        assert [json.loads(line)["topic_id"] for line in lines] == [ids["billing"], -1]

    lda("review", "--undo", cwd=project).ok()
    assert read_json(out / "topics.json") == before
    assert not list(out.glob("*.saved-*"))
    assert lda("review", "--undo", cwd=project).code == 2


def test_undo_keeps_a_copy_of_decisions_typed_since(lda, project, out):
    lda("review", fill_review(out / "topics.xlsx", project / "mine.xlsx", {0: {"Name": "Mine"}}), cwd=project).ok()
    (out / "decisions.yaml").write_text("topics: {1: {name: Typed}}")
    lda("review", "--undo", cwd=project).ok()
    [saved] = out.glob("decisions.saved-*")
    assert "Typed" in saved.read_text()


def test_a_review_that_was_typed_but_not_applied_is_saved_aside(lda, project, out):
    fill_review(out / "topics.xlsx", out / "topics.xlsx", {0: {"Name": "Mine"}})
    typed = (out / "topics.xlsx").read_bytes()
    result = lda("run", "-q", cwd=project).ok()
    [saved] = out.glob("topics.saved-*.xlsx")
    assert saved.name in result.stderr and saved.read_bytes() == typed


def test_a_review_cannot_change_the_model(lda, project):
    result = lda("review", "output/topics.xlsx", "--set", "model.n_topics=3", cwd=project)
    assert result.code == 2 and "model.n_topics" in result.stderr
