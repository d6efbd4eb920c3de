import multiprocessing
import signal
from itertools import count

import pytest

from lda_cli.store import publish
from lda_cli.store.output import OutputFolder
from lda_cli.store.runs import Record
from tests.faults import signal_at
from tests.support import outputs_of

OLD = {"topics.json": b"old", "sweep.csv": b"old", "model/words.txt": b"old", "documents.csv": b"old"}
NEW = {"topics.json": b"new", "alerts.json": b"new", "model/words.txt": b"new", "documents.csv": b"new"}


def publish_run(folder, files, killed_at=None):
    if killed_at:
        signal_at(killed_at)
    output = OutputFolder(folder)
    with output.locked():
        run = output.work / "run"
        for name, content in files.items():
            (run / publish.STAGED / name).parent.mkdir(parents=True, exist_ok=True)
            (run / publish.STAGED / name).write_bytes(content)
        Record("", {}, {}, str(files), 0o777, False, []).save(run)
        publish.plan(run, folder, {}, {})
        output.commit(run, earlier_models=0)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_every_single_step_leaves_one_whole_run_and_the_users_edit(tmp_path):
    outcomes = []
    for step in count(1):
        folder = tmp_path / str(step)
        publish_run(folder, OLD)
        (folder / "documents.csv").write_bytes(b"edited")
        process = multiprocessing.get_context("fork").Process(target=publish_run, args=(folder, NEW, step))
        process.start()
        process.join()
        OutputFolder(folder).settle()
        files = outputs_of(folder)
        saved = [files.pop(path.name) for path in folder.glob("*.saved-*")]
        outcomes.append(files == NEW)
        assert (files, saved) in ((OLD | {"documents.csv": b"edited"}, []), (NEW, [b"edited"]))
        if process.exitcode != -signal.SIGKILL:
            break
    assert process.exitcode == 0
    assert outcomes == sorted(outcomes) and outcomes.count(False) > 5 and outcomes.count(True) > 5
