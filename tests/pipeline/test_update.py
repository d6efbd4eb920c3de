import shutil
from functools import partial

import pytest

from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.pipeline.new_rows import SeenRows
from tests.faults import segment_at_most
from tests.support import (
    ids_by_theme,
    outputs_of,
    planted_rows,
    planted_texts,
    read_csv,
    read_json,
    write_csv,
    write_lines,
)


def test_an_update_needs_no_old_files_learns_new_words_and_counts_rows_once(lda, project, out):
    ids = ids_by_theme(out)
    new = planted_rows(120, seed=1, first_id=401)
    for row in new[::4]:
        words = row["text"].split()
        row["text"] = " ".join(f"{word} drone" if place % 3 == 0 else word for place, word in enumerate(words))
    write_csv(project / "new.csv", planted_rows()[-30:] + new)
    (project / "tickets.csv").rename(project / "gone.csv")
    lda("update", "new.csv", cwd=project).ok()
    assert ids_by_theme(out) == ids
    assert [row["id"] for row in read_csv(out / "documents.csv")] == [f"T{n}" for n in range(1, 521)]
    [delivery] = (topic for topic in read_json(out / "topics.json") if topic["topic_id"] == ids["delivery"])
    assert "drone" in " ".join(delivery["top_words"])

    after = outputs_of(out)
    lda("update", "new.csv", cwd=project).ok()
    assert "Iter" not in lda("export", cwd=project).ok().stderr
    assert outputs_of(out) == after
    assert "120 rows" in lda("run", "gone.csv", cwd=project).ok().stderr
    assert len(read_csv(out / "documents.csv")) == 400


def test_row_numbers_of_different_files_do_not_collide(lda, tmp_path):
    for seed, name in enumerate(("a.txt", "b.txt", "c.txt")):
        write_lines(tmp_path / name, planted_texts(60, seed=seed))
    lda("run", "a.txt", "-k", 4, cwd=tmp_path).ok()
    lda("update", "b.txt", "a.txt", "c.txt", cwd=tmp_path).ok()
    ids = [row["id"] for row in read_csv(tmp_path / "output/documents.csv")]
    assert len(ids) == len(set(ids)) == 180


def test_a_half_life_fades_by_the_documents_dates(lda, project):
    write_csv(project / "new.csv", planted_rows(400, seed=1, first_id=401, days=360))
    assert "keep 25% of their weight" in lda("update", "new.csv", "--half-life", 89, cwd=project).ok().stderr


def test_an_update_needs_a_run(lda, tmp_path):
    result = lda("update", "a.csv", cwd=tmp_path)
    assert result.code == 2 and "lda run" in result.stderr


A, B, C, D = planted_texts(4)


@pytest.mark.parametrize(
    ("old", "new", "unseen"),
    [
        (["good", A], ["good", A], []),
        (["good", A], ["good", B], ["good", B]),
        (["good", A], ["good", A, "good", B], ["good", B]),
        ([A, "good", B], ["good", B, C], [C]),
        ([A, B], [C, A, D], [C, D]),
    ],
    ids=["the same file", "the same short text by chance", "a longer file", "an overlap", "one repeat"],
)
def test_without_ids_the_texts_tell_which_rows_are_repeats(tmp_path, old, new, unseen):
    old_table, new_table = (
        DocumentTable.write(tmp_path / name, [Documents([str(n) for n in range(len(texts))], texts)])
        for name, texts in (("old", old), ("new", new))
    )
    seen = SeenRows(old_table)
    assert [text for text, is_new in zip(new, seen.unseen(new_table, has_ids=False), strict=True) if is_new] == unseen


def test_new_files_are_read_with_the_columns_that_for_input_named(lda, tmp_path):
    (tmp_path / "setting.conf").write_text("for_input: {old.csv: {data: {group_fields: region}}}")
    write_csv(tmp_path / "old.csv", planted_rows(80))
    write_csv(tmp_path / "new.csv", planted_rows(20, seed=1, first_id=81))
    lda("run", "old.csv", "-k", 4, cwd=tmp_path).ok()
    lda("update", "new.csv", cwd=tmp_path).ok()
    assert all(row["region"] for row in read_csv(tmp_path / "output/documents.csv"))
    assert "Iter" in lda("run", "old.csv", "new.csv", "-k", 4, cwd=tmp_path).ok().stderr


def test_an_update_refuses_settings_that_it_could_not_apply(lda, tmp_path):
    (tmp_path / "setting.conf").write_text("data: {stopwords_path: stop.txt}")
    write_lines(tmp_path / "stop.txt", ["van"])
    write_csv(tmp_path / "old.csv", planted_rows(80))
    write_csv(tmp_path / "new.csv", planted_rows(20, seed=1, first_id=81))
    lda("run", "old.csv", "-k", 4, cwd=tmp_path).ok()
    for key, value in (("model.n_topics", 8), ("temporal.time_field", "time")):
        refused = lda("update", "new.csv", "--set", f"{key}={value}", cwd=tmp_path)
        assert (refused.code, key in refused.stderr) == (2, True)
    write_lines(tmp_path / "stop.txt", ["parcel"])
    refused = lda("update", "new.csv", cwd=tmp_path)
    assert (refused.code, "stopword list" in refused.stderr) == (2, True)


def test_only_new_rows_are_segmented_and_the_result_is_the_same(lda, project, out, tmp_path):
    write_csv(project / "more.csv", planted_rows(40, ["music", "login"], seed=9, first_id=900))
    other = shutil.copytree(project, tmp_path / "other")
    shutil.rmtree(other / "output/.lda/cache")
    lda("update", "more.csv", cwd=other).ok()
    lda("update", "more.csv", cwd=project, before=partial(segment_at_most, 40)).ok()
    assert outputs_of(out) == outputs_of(other / "output")
