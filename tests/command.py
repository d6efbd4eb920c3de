"""Runs `lda` in a process of its own, forked from one that has already imported the slow libraries."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
TIMEOUT = 240

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.preload"])
# The fork server is a new interpreter, which does not inherit sys.path.
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))


class Result(NamedTuple):
    code: int
    stdout: str
    stderr: str

    def ok(self):
        assert self.code == 0, self.stderr
        return self


def run_lda(*arguments, cwd, input=None, env=None, real=False, before=None):
    """`real` starts a new interpreter, as does `env`, which is its whole environment.

    `before` is a function that the forked process calls first, to arrange a fault. It must be importable.
    """
    arguments = [str(argument) for argument in arguments]
    data = input.encode() if isinstance(input, str) else input or b""
    if real or env is not None:
        command = [sys.executable, "-m", "lda_cli", *arguments]
        done = subprocess.run(command, cwd=cwd, input=data, env=env, capture_output=True, timeout=TIMEOUT)
        return Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_bytes(data)
        process = _forks.Process(target=_be_the_command, args=(arguments, cwd, streams, dict(os.environ), before))
        process.start()
        process.join(TIMEOUT)
        if process.is_alive():
            process.kill()
            raise TimeoutError(arguments)
        return Result(process.exitcode, *(stream.read_bytes().decode() for stream in streams[1:]))


def _be_the_command(arguments, cwd, streams, environment, before):
    from lda_cli.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, (path, mode) in enumerate(zip(streams, ("rb", "wb", "wb"), strict=True)):
        with path.open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.argv = ["lda", *arguments]
    multiprocessing.set_start_method(None, force=True)
    if before:
        before()
    main()
