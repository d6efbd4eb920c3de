"""Running again into the same folder."""

from tests.support import FOUR_THEMES, ids_by_theme, outputs_of, planted_rows, read_json, write_csv


def name_topic(out, topic_id, name):
    (out / "decisions.yaml").write_text(f"topics:\n  {topic_id}:\n    name: {name}\n")


def names(out):
    return {topic["topic_id"]: topic["name"] for topic in read_json(out / "topics.json")}


def night(lda, project, themes, seed, *flags):
    write_csv(project / "tickets.csv", planted_rows(400, themes, seed=seed))
    return lda("run", *flags, cwd=project)


def test_topics_keep_ids_and_names_when_documents_or_settings_change(lda, project, out):
    ids = ids_by_theme(out)
    name_topic(out, ids["login"], "Signing in")
    expected = names(out) | {ids["login"]: "Signing in"}
    assert "from the last model" in night(lda, project, FOUR_THEMES[::-1], 1).ok().stderr
    assert (ids_by_theme(out), names(out)) == (ids, expected)
    assert "from the last model" not in lda("run", "--set", "model.random_state=5", cwd=project).ok().stderr
    assert (ids_by_theme(out), names(out)) == (ids, expected)


def test_a_new_theme_gets_an_unused_id_and_an_alert_even_after_a_rollback(lda, project, out):
    ids, before = ids_by_theme(out), names(out)
    assert night(lda, project, (*FOUR_THEMES[:3], "music"), 1, "--fail-on-alert").code == 3
    assert ids_by_theme(out) == {theme: ids[theme] for theme in FOUR_THEMES[:3]} | {"music": 4}
    assert [(alert["kind"], alert["topic_id"]) for alert in read_json(out / "alerts.json")] == [("new_topic", 4)]
    [retired] = read_json(out / "run.json")["retired"]
    assert (retired["topic_id"], retired["name"]) == (ids["battery"], before[ids["battery"]])

    lda("rollback", cwd=project).ok()
    assert ids_by_theme(out) == ids
    night(lda, project, (*FOUR_THEMES[:3], "food"), 2).ok()
    assert ids_by_theme(out)["food"] == 5


def test_an_unrelated_corpus_inherits_nothing_and_there_is_a_way_back(lda, project, out):
    name_topic(out, 0, "Ours")
    lda("export", cwd=project).ok()
    before = outputs_of(out)
    night(lda, project, ("food", "travel", "garden", "music"), 1).ok()
    assert sorted(names(out)) == [4, 5, 6, 7]
    assert read_json(out / "alerts.json") == []
    lda("rollback", cwd=project).ok()
    assert names(out)[0] == "Ours"
    assert (out / "documents.csv").read_bytes() == before["documents.csv"]


def test_fresh_keeps_a_copy_of_the_decisions_and_applies_none(lda, project, out):
    name_topic(out, 0, "Ours")
    lda("run", "--fresh", cwd=project).ok()
    assert "Ours" not in names(out).values()
    [copy] = out.glob("decisions.saved-*.yaml")
    assert "Ours" in copy.read_text()


def test_earlier_models_and_the_cache_are_bounded(lda, project, out):
    for seed in (1, 2):
        night(lda, project, FOUR_THEMES, seed, "--set", "runtime.earlier_models=1").ok()
    listed = lda("rollback", "--list", cwd=project).ok().stdout.splitlines()[1:]
    assert [line.split()[0] for line in listed] == ["2", "3"]
    assert {len(list(stage.iterdir())) for stage in (out / ".lda/cache").iterdir()} == {2}
    assert lda("rollback", 1, cwd=project).code == 2
