"""The Tab key, pressed in real shells."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lda_cli.cli import COMMANDS

SET_UP = {
    "bash": (["--norc", "-i"], 'eval "$(lda completion bash)"'),
    "zsh": (["-f", "-i"], 'autoload compinit; compinit -uD; eval "$(lda completion zsh)"'),
}
COMPLETED = {
    "lda roll": "lda rollback ",
    "lda classify pre": "lda classify predict ",
    "lda run --fre": "lda run --fresh ",
    "lda run tick": "lda run tickets.csv ",
    "lda search --method tf": "lda search --method tfidf ",
    "lda run --set model.n_t": "lda run --set model.n_topics=",
    "lda run --set model.kind=b": "lda run --set model.kind=btm ",
    "lda run --set model.kind=btm --set report.mask=f": "lda run --set model.kind=btm --set report.mask=false ",
}


@pytest.fixture
def place(tmp_path):
    (tmp_path / "tickets.csv").touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"cwd": tmp_path, "env": os.environ | {"PATH": path, "HOME": str(tmp_path), "TERM": "dumb"}}


def installed(shell):
    return shutil.which(shell) or pytest.skip(f"no {shell} on PATH")


@pytest.mark.parametrize("shell", SET_UP)
def test_tab_completes_the_line(shell, place):
    flags, set_up = SET_UP[shell]
    # After the Tab and an x, Ctrl-A and Ctrl-E put the line in quotes, and `keep` saves it.
    lines = [set_up, 'keep() { echo "$1" >> kept; }', *(f"{typed}\tx\x01keep '\x05'" for typed in COMPLETED), "exit"]
    screen, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([installed(shell), *flags], start_new_session=True, **streams, **place) as process:
        os.write(screen, "".join(f"{line}\n" for line in lines).encode())
        while process.poll() is None:
            if select.select([screen], [], [], 0.1)[0]:
                os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (place["cwd"] / "kept").read_text().splitlines() == [f"{line}x" for line in COMPLETED.values()]


def test_fish_offers_the_same(place):
    script = "lda completion fish | source; for line in $argv; complete --do-complete $line | head -1; end"
    done = subprocess.run([installed("fish"), "--no-config", "-c", script, *COMPLETED], capture_output=True, **place)
    offers = [line.partition("\t")[0] for line in done.stdout.decode().splitlines()]
    assert offers == [line.split()[-1] for line in COMPLETED.values()]


def test_completion_imports_nothing_slow():
    script = """
import sys
from lda_cli.cli import COMMANDS, lda
from lda_cli.cli.completion import Bash
complete = Bash(lda, {}, "lda", "").get_completions
print(*(item.value for item in complete([], "")))
assert all(complete([name], "--") for name in COMMANDS) and complete(["run", "--set"], "")
print(*{"numpy", "pydantic", "rich"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [" ".join(COMMANDS), ""]
