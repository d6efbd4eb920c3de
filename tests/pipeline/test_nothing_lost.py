import shutil
import signal
from functools import partial

import pytest

from lda_cli.store.output import OutputFolder
from tests.faults import break_training, fill_disk, signal_at
from tests.support import outputs_of, planted_rows, write_csv


@pytest.fixture(scope="module")
def second_night(lda, first_run, tmp_path_factory):
    """The next input, and the outputs that an undisturbed run gives for it."""
    project = shutil.copytree(first_run[0], tmp_path_factory.mktemp("second") / "project")
    write_csv(project / "tickets.csv", planted_rows(seed=1))
    lda("run", cwd=project).ok()
    return project / "tickets.csv", outputs_of(project / "output")


@pytest.mark.parametrize(
    ("step", "place", "committed"),
    [
        (1, "cache/corpus", False),
        (2, "cache/fit", False),
        (1, "report.html", False),
        (1, "runs/2", False),
        (2, "runs/2", True),
        (12, "runs/2", True),
        (1, ".lda/written.json", True),
    ],
)
def test_a_killed_run_counts_whole_or_not_at_all(lda, project, out, second_night, step, place, committed):
    before, (tickets, after) = outputs_of(out), second_night
    shutil.copy(tickets, project)
    assert lda("run", cwd=project, before=partial(signal_at, step, place)).code == -signal.SIGKILL
    lda("topics", cwd=project).ok()
    assert outputs_of(out) == (after if committed else before)
    lda("run", cwd=project).ok()
    assert outputs_of(out) == after


@pytest.mark.parametrize(
    ("fault", "code", "message"),
    [
        (partial(fill_disk, 20_000), 1, "too large"),
        (partial(fill_disk, 200_000), 1, "too large"),
        (partial(signal_at, 1, "report.html", signal.SIGTERM), 143, "Stopped"),
        (partial(signal_at, 1, "cache/fit", signal.SIGINT), 130, "Stopped"),
        (break_training, 1, "lda_training.log"),
    ],
)
def test_a_failed_run_says_so_once_and_cleans_up(lda, project, out, second_night, fault, code, message):
    before = outputs_of(out)
    shutil.copy(second_night[0], project)
    result = lda("run", "-q", cwd=project, before=fault)
    assert result.code == code and message in result.stderr and len(result.stderr.splitlines()) == 1
    assert ("Traceback" in (project / "logs/lda_training.log").read_text()) == (fault is break_training)
    assert outputs_of(out) == before and not (out / ".lda/work").exists()


def test_a_second_run_exits_75_while_readers_go_on(lda, project, out):
    with OutputFolder(out).locked():
        assert lda("run", cwd=project).code == lda("update", "tickets.csv", cwd=project).code == 75
        lda("infer", "-", input="parcel", cwd=project).ok()


def test_files_that_people_made_or_edited_stay(lda, project, out):
    mine = {"notes.txt": "a", "model/mine.txt": "b", "sweep.csv": "c", "documents.csv": "d"}
    for name, content in mine.items():
        (out / name).write_text(content)
    lda("run", "--fresh", cwd=project).ok()
    [saved] = out.glob("documents.saved-*.csv")
    assert [path.read_text() for path in (out / "notes.txt", out / "model/mine.txt", out / "sweep.csv", saved)] == [
        *"abcd"
    ]


def test_a_strangers_file_under_an_outputs_name_stops_the_run(lda, project):
    (project / "report.html").write_text("mine")
    result = lda("run", "-o", ".", cwd=project)
    assert result.code == 2 and "report.html" in result.stderr
    assert (project / "report.html").read_text() == "mine"


def test_outputs_are_no_more_readable_than_the_input(lda, project, out):
    assert (out / "report.html").stat().st_mode == (project / "tickets.csv").stat().st_mode
    (project / "tickets.csv").chmod(0o600)
    for command in ("run", "export"):
        lda(command, cwd=project).ok()
        assert not any(
            (out / name).stat().st_mode & 0o077
            for name in (*outputs_of(out), "topics.xlsx", ".lda", "../logs/lda_training.log")
        )


def test_a_folder_copied_without_its_hidden_part_carries_on(lda, project, out, second_night):
    shutil.rmtree(out / ".lda")
    shutil.copy(second_night[0], project)
    lda("run", cwd=project).ok()
    assert outputs_of(out) == second_night[1]
