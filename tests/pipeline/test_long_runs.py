import re
import signal
from functools import partial

import pyarrow.parquet
import pytest

from tests.faults import die_in, leave_free
from tests.support import outputs_of, planted_rows, planted_texts, read_csv, write_csv, write_lines

RUN = ("run", "in.csv", "-k", 4, "--set", "model.iterations=100")


@pytest.fixture(scope="module")
def folder(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    write_csv(folder / "in.csv", planted_rows(2000, length=24))
    lda(*RUN, "-o", "whole", cwd=folder).ok()
    return folder


def test_a_run_that_is_killed_again_and_again_resumes_and_ends_the_same(lda, folder):
    def run(*death, workers=1):
        before = partial(die_in, *death) if death else None
        result = lda(*RUN, "-o", "killed", "--set", f"runtime.workers={workers}", cwd=folder, before=before)
        assert result.code == (-signal.SIGKILL if death else 0), result.stderr
        return result.stderr

    def saved_iterations(log):
        return int(re.search(r"saves (\d+) iterations", log)[1])

    run("segmenting", 5)
    assert "Resumed segmenting" in run("sampling", 20)  # while exploring
    assert 17 <= saved_iterations(run("sampling", 70)) <= 20  # after the merges
    assert 67 <= saved_iterations(run("sampling", 93)) <= 70  # while averaging
    assert 90 <= saved_iterations(run(workers=2)) <= 93
    assert outputs_of(folder / "killed") == outputs_of(folder / "whole")
    assert not (folder / "killed/.lda/work").exists()
    assert not (folder / "killed/.lda/cache/unfinished").exists()


def test_a_checkpoint_serves_no_other_settings(lda, folder):
    lda(*RUN, "-o", "other", "--set", "model.random_state=1", cwd=folder, before=partial(die_in, "sampling", 20))
    assert list((folder / "other/.lda/cache/unfinished").rglob("*.checkpoint"))
    assert "Resumed" not in lda(*RUN, "-o", "other", cwd=folder).ok().stderr
    assert outputs_of(folder / "other") == outputs_of(folder / "whole")


def test_too_little_disk_is_refused_before_segmenting(lda, folder):
    result = lda(*RUN, "-o", "full", cwd=folder, before=partial(leave_free, disk=0))
    assert result.code == 1
    assert re.search(r"2,000 documents need about 1 MB of disk in .*full, and 0 MB is free", result.stderr)
    assert "Segmented" not in result.stderr


@pytest.mark.parametrize("lacking", ["disk", "memory"])
def test_a_large_input_is_refused_before_it_has_been_read(lda, tmp_path, lacking):
    write_lines(tmp_path / "in.txt", planted_texts(100, length=120) * 400)
    before = partial(leave_free, **{lacking: 0})
    result = lda("run", "in.txt", "--set", "runtime.batch_size=1000", cwd=tmp_path, before=before)
    assert f"of {lacking}" in result.stderr
    assert 30_000 < int(re.search(r"About ([\d,]+) documents need", result.stderr)[1].replace(",", "")) <= 40_000
    assert "Read 40,000" not in result.stderr


def test_too_little_memory_is_refused_before_training(lda, tmp_path):
    write_lines(tmp_path / "in.txt", (" ".join(f"w{row}x{n}" for n in range(20)) for row in range(2000)))
    arguments = ("run", "in.txt", "-k", 2000, "--set", "text.pretokenized=true")
    result = lda(*arguments, cwd=tmp_path, before=partial(leave_free, memory=0))
    assert result.code == 1
    assert re.search(r"2000 topics over 40,000 words .* need about \d\.\d GB of memory", result.stderr)


def test_parquet_holds_the_rows_of_the_csv(lda, folder):
    lda(*RUN, "-o", "parquet", "--set", "report.parquet=true", cwd=folder).ok()
    rows = pyarrow.parquet.read_table(folder / "parquet/documents.parquet").to_pylist()
    expected = read_csv(folder / "parquet/documents.csv")
    assert list(rows[0]) == list(expected[0])
    assert [(row["id"], row["topic_id"], row["share"], row["topic_name"]) for row in rows] == [
        (row["id"], int(row["topic_id"]), float(row["share"]), row["topic_name"]) for row in expected
    ]
