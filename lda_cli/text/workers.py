"""Runs a function on chunks of texts in worker processes.

They are fresh interpreters fed through pipes. Unlike those of `multiprocessing`, they neither fork a threaded parent
nor import the user's script again, and they end by themselves when the parent's end of the pipe closes.
"""

import contextlib
import functools
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from lda_cli.core.cluster import current_cluster
from lda_cli.core.errors import LdaError
from lda_cli.core.threads import stream_map

Result = TypeVar("Result")

CHUNK_CHARACTERS = 2**20
WORTH_WORKERS = 2**21  # characters; fewer are done before workers have started
MOST_WORKERS = 8  # one parent cannot keep more busy, and each holds its own dictionary
_ROW_CHARACTERS = 16  # what a row costs besides its text

_START = "import sys; sys.path[:] = sys.argv[1:]; from lda_cli.text.workers import serve; serve()"


def chunks_of(texts: Iterable[str], characters: int = CHUNK_CHARACTERS) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for text in texts:
        chunk.append(text)
        size += len(text) + _ROW_CHARACTERS
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


class Workers:
    """Until `start` is called, the work is done in this process. A cluster, if there is one, does all of it."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[tuple[subprocess.Popen[bytes], bool]] = SimpleQueue()

    def start(self, count: int) -> None:
        if self._processes or count < 2 or current_cluster():
            return
        command = [sys.executable, "-c", _START, *map(str, sys.path)]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        for _ in range(min(count, MOST_WORKERS)):
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            self._processes.append(process)
            self._idle.put((process, True))

    def map(self, function: Callable[[list[str]], Result], chunks: Iterable[list[str]]) -> Iterator[Result]:
        """The results in order, with a bounded number of chunks under way.

        `function` is pickled and sent to each worker only once, so it must be the same in every call.
        """
        if cluster := current_cluster():
            return cluster.map(function, chunks)
        if not self._processes:
            return map(function, chunks)
        return stream_map(functools.partial(self._ask, function), chunks, 2 * len(self._processes))

    def _ask(self, function: Callable[[list[str]], Result], chunk: list[str]) -> Result:
        process, is_new = self._idle.get()
        assert process.stdin and process.stdout
        try:
            for message in (function, chunk) if is_new else (chunk,):
                process.stdin.write(pickle.dumps(message))
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise LdaError(
                "A worker process died while segmenting text. If memory ran out, lower runtime.workers and run again."
            ) from error
        finally:
            self._idle.put((process, False))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            with contextlib.suppress(OSError), process:  # closes its pipes and waits
                pass
            process.wait()


def serve() -> None:
    """A worker's life: read the function, then answer chunks until the parent goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not garble the answers
    with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
        function = pickle.load(questions)
        while True:
            answers.write(pickle.dumps(_answer(function, pickle.load(questions))))
            answers.flush()
    os._exit(0)


def _answer(function: Callable[[list[str]], Any], chunk: list[str]) -> Any:
    try:
        return function(chunk)
    except LdaError as error:
        return error
    except Exception as error:
        return LdaError(f"A worker process failed while segmenting text: {error!r}")
