"""A real scheduler and real workers, on loopback alone."""

import signal
import socket
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest

from tests.faults import (
    count_blocks_sent,
    forbid_drawing_here,
    forbid_network,
    kill_a_worker_between_passes,
    kill_workers,
)
from tests.support import outputs_of, planted_rows, write_csv

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BLINDFOLD = """
import sys

def refuse(event, arguments):
    if event == "open" and "client-disk" in str(arguments[0]):
        raise PermissionError(arguments[0])

sys.addaudithook(refuse)
"""
SETTINGS = ["-k", 4, "--set", "model.iterations=30", "--set", "phrases.enabled=false"]
SWEEP = ["--set", "sweep.enabled=true", "--set", "sweep.k_values=[3]"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    from distributed import Client

    folder, processes = tmp_path_factory.mktemp("cluster"), []
    (folder / "blindfold.py").write_text(BLINDFOLD)

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
        with (folder / f"{len(processes)}.log").open("wb") as log:
            processes.append(subprocess.Popen(command, cwd=folder, stderr=log))
        return processes[-1].pid

    try:
        start("scheduler", "--port", "0")
        worker = ("worker", "--no-nanny", "--local-directory", ".", "--preload", "blindfold.py", "--nthreads")
        pids = [start(*worker, threads) for threads in "112"]
        with Client(scheduler_file=str(folder / "scheduler.json"), set_as_default=False) as client:
            client.wait_for_workers(3, timeout=120)
            flags = ["--set", f"runtime.scheduler={client.scheduler.address}"]
            yield SimpleNamespace(client=client, pids=pids, flags=flags, start_worker=partial(start, *worker))
    finally:
        for process in processes:
            process.send_signal(signal.SIGKILL)
            process.wait()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client-disk")
    write_csv(folder / "in.csv", planted_rows(2500, length=24) + planted_rows(300, language="zh", first_id=9000))
    return folder


def test_a_cluster_does_the_work_and_gives_the_local_result(lda, cluster, folder):
    flags = [*SETTINGS, *SWEEP, "--set", "model.iterations=130"]  # enough to reach a split
    lda("run", "in.csv", "-o", "local", *flags, cwd=folder).ok()
    lda("run", "in.csv", "-o", "far", *flags, *cluster.flags, cwd=folder, before=forbid_drawing_here).ok()
    assert outputs_of(folder / "far") == outputs_of(folder / "local")
    loaded = {
        name for names in cluster.client.run(eval, "list(__import__('sys').modules)", {}).values() for name in names
    }
    assert {"lda_cli.text.tokenizer", "lda_cli.text.vocabulary.patterns", "lda_cli.models.folding"} <= loaded


def test_passes_over_the_same_blocks_send_each_once(lda, cluster, folder):
    notes = folder / "notes.txt"
    lda("prepare", "in.csv", "-o", "once", *cluster.flags, cwd=folder, before=partial(count_blocks_sent, notes)).ok()
    assert notes.read_text().count("used") == 2 * notes.read_text().count("sent") > 0

    def sent_for(passes):
        notes.unlink()
        flags = ["-k", 4, "--set", "model.init=random", "--set", f"model.max_iter={passes}", *cluster.flags]
        lda("train", "in.csv", "-o", "once", *flags, cwd=folder, before=partial(count_blocks_sent, notes)).ok()
        return notes.read_text().count("sent")

    assert sent_for(1) == sent_for(3) > 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("sys.modules[name] = types.SimpleNamespace(__version__='0.0.1')", "has lda-cli 0.0.1, not"),
        ("sys.modules[name] = None", "does not have lda-cli"),
    ],
)
def test_a_worker_with_another_lda_or_none_is_named(lda, cluster, folder, change, message):
    worker, start = min(cluster.client.nthreads()), "import sys, types; name = 'lda_cli.core.version'; "
    cluster.client.run(exec, start + change, {}, workers=[worker])
    try:
        result = lda("run", "in.csv", "-o", "mismatch", *cluster.flags, cwd=folder)
    finally:
        cluster.client.run(exec, start + "del sys.modules[name]", {}, workers=[worker])
    assert result.code == 1
    assert f"{worker} {message}" in result.stderr


def test_workers_killed_while_segmenting_and_sampling_change_nothing(lda, cluster, folder):
    lda("run", "in.csv", "-o", "undisturbed", *SETTINGS, cwd=folder).ok()
    flags = [*SETTINGS, *cluster.flags]
    result = lda("run", "in.csv", "-o", "killed", *flags, cwd=folder, before=partial(kill_workers, *cluster.pids[:2]))
    assert "worker was lost" in result.ok().stderr
    assert "Resumed the sampler" in result.stderr
    assert len(cluster.client.nthreads()) == 1
    assert outputs_of(folder / "killed") == outputs_of(folder / "undisturbed")


def test_a_worker_killed_with_its_blocks_changes_nothing(lda, cluster, folder):
    lda("run", "in.csv", "-o", "undisturbed", *SETTINGS, cwd=folder).ok()
    workers = len(cluster.client.nthreads())
    killing = partial(kill_a_worker_between_passes, cluster.start_worker("1"))
    cluster.client.wait_for_workers(workers + 1, timeout=120)
    result = lda("run", "in.csv", "-o", "bereft", *SETTINGS, *cluster.flags, cwd=folder, before=killing)
    assert "worker was lost" in result.ok().stderr
    assert outputs_of(folder / "bereft") == outputs_of(folder / "undisturbed")


def test_an_unreachable_scheduler_is_a_clear_error(lda, folder):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # held, so that nobody else can listen there
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = lda("run", "in.csv", "-o", "nowhere", "--set", f"runtime.scheduler={address}", cwd=folder)
    assert result.code == 1
    assert result.stderr.startswith(f"Error: Cannot reach the Dask scheduler at {address}")
    assert len(result.stderr.splitlines()) == 1


def test_an_address_needs_its_port(lda, folder):
    result = lda("run", "in.csv", "--set", "runtime.scheduler=localhost", cwd=folder)
    assert (result.code, "tcp://host:8786" in result.stderr) == (2, True)


def test_by_default_there_is_no_dask_and_no_socket(lda, folder):
    lda("run", "in.csv", "-o", "alone", *SETTINGS, cwd=folder, before=forbid_network).ok()
