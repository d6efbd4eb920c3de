"""Running block functions on an existing Dask cluster. Everything travels as messages: no disk is shared."""

import copy
import logging
import pickle
import pkgutil
import platform
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from itertools import cycle
from typing import Any, Generic, TypeVar

import cloudpickle
import dask
import xxhash
from distributed import Client, Future, KilledWorker

from lda_cli.core.cluster import WorkerLost
from lda_cli.core.errors import LdaError
from lda_cli.core.log import log

T = TypeVar("T")
R = TypeVar("R")

SECONDS_TO_CONNECT, SECONDS_FOR_A_WORKER = 4, 30
_SECONDS_BETWEEN_CHECKS = 2
_LDA_VERSION = "lda_cli.core.version:__version__"
_DECIDE_RESULTS = ("numpy", "scipy", "numba", "distributed", "ftfy", "opencc", "rjieba", "PyStemmer", "simplemma")
_ALSO_IF_INSTALLED = ("jieba", "nltk", "SudachiPy", "sudachidict_core")
_REMEDY = "Install the same versions on every worker as here, so that the result is the same."


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._checked: set[str] = set()
        self._kept: dict[bytes, tuple[str, Future]] | None = None  # each item's worker and place, by its checksum
        # Dask's own notes on lost workers and large messages would repeat or contradict ours.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", module="distributed")
        try:
            with dask.config.set({"distributed.comm.timeouts.connect": SECONDS_TO_CONNECT}):
                self.client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise LdaError(
                f"Cannot reach the Dask scheduler at {address} ({error}). Check that `dask scheduler` runs there, "
                "or leave runtime.scheduler out to work on this machine."
            ) from None
        try:
            threads = self.threads()
        except BaseException:
            self.close()
            raise
        log.info("Using Dask at %s: %d worker(s), %d thread(s).", address, len(set(threads)), len(threads))

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(SECONDS_TO_CONNECT)

    def threads(self) -> list[str]:
        """Each worker's address, once for each of its threads. Waits a little for a first one."""
        deadline = time.monotonic() + SECONDS_FOR_A_WORKER
        while not (workers := self._workers()):
            if time.monotonic() > deadline:
                raise LdaError(f"The Dask scheduler has no workers. Start some with `dask worker {self._address}`.")
            time.sleep(0.2)
        if new := sorted(set(workers) - self._checked):
            self._check(new)
            self._checked.update(new)
        return [address for turn in range(max(workers.values())) for address, n in workers.items() if turn < n]

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results in order."""
        threads = self.threads()
        shared = self.client.submit(_PerThread, cloudpickle.dumps(function), pure=False)
        pending: deque[tuple[Future, list[str]]] = deque()
        for item, turn in zip(items, cycle(threads)):
            pending.append(self._start(shared, pickle.dumps(item), turn))
            if len(pending) > 2 * len(threads):
                yield self.result(*pending.popleft())
        while pending:
            yield self.result(*pending.popleft())

    @contextmanager
    def keeping_blocks(self) -> Iterator[None]:
        """Within it, `map` leaves its items on the workers, and raises WorkerLost when one of those is gone."""
        self._kept = {}
        try:
            yield
        finally:
            self._kept = None

    def _start(self, function: Future, item: bytes, turn: str) -> tuple[Future, list[str]]:
        """The task, and the workers that it cannot do without."""
        if self._kept is None:  # the scheduler holds the item until its result is in, and so outlives a lost worker
            return self.client.submit(_apply, function, item, pure=False), []
        with self.watching():
            if (checksum := xxhash.xxh3_128_digest(item)) not in self._kept:
                self._kept[checksum] = turn, self.send(item, turn)
            home, held = self._kept[checksum]
            return self.submit(home, _apply, function, held), [home]

    def send(self, value: Any, home: str) -> Future:
        try:  # the time is for a worker that has paused to move data to its disk
            return self.client.scatter([value], workers=[home], hash=False, timeout=SECONDS_FOR_A_WORKER)[0]
        except KeyError:  # the scheduler no longer knows that worker
            raise CancelledError from None

    def submit(self, home: str, function: Callable[..., Any], *arguments: Any) -> Future:
        return self.client.submit(function, *arguments, workers=[home], pure=False)

    def result(self, future: Future, needs: Iterable[str] = ()) -> Any:
        """Dask would wait for ever for workers that are gone, so look now and then that they are there."""
        while True:
            with self.watching():
                try:
                    future.exception(_SECONDS_BETWEEN_CHECKS)  # unlike `result`, it does not time the transfer
                except TimeoutError:
                    if not set(needs) <= set(self.threads()):
                        raise CancelledError from None
                else:
                    return future.result()

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, KilledWorker, OSError) as error:
            self._workers()
            raise WorkerLost("Dask workers keep dying. See their logs; more memory for each may help.") from error

    def _workers(self) -> dict[str, int]:
        with suppress(OSError):
            if self.client.status == "running":
                return self.client.nthreads()
        raise LdaError(f"The Dask scheduler at {self._address} has gone. Start it and run the same command again.")

    def _check(self, workers: list[str]) -> None:
        """The questions are functions of the standard library, which even a worker without lda can answer."""
        questions: dict[str, Callable[[], Any]] = {
            "Python": platform.python_version,
            "lda-cli": partial(pkgutil.resolve_name, _LDA_VERSION),
            **{name: partial(version, name) for name in (*_DECIDE_RESULTS, *_ALSO_IF_INSTALLED)},
        }
        for name, question in questions.items():
            try:
                parts, ours = 2 if name == "Python" else None, question()
            except ImportError:
                continue
            for address, theirs in self.client.run(question, workers=workers, on_error="return").items():
                if isinstance(theirs, ImportError | AttributeError) and name not in _ALSO_IF_INSTALLED:
                    raise LdaError(f"The Dask worker at {address} does not have {name}. {_REMEDY}")
                if isinstance(theirs, str) and theirs.split(".")[:parts] != ours.split(".")[:parts]:
                    raise LdaError(f"The Dask worker at {address} has {name} {theirs}, not {ours}. {_REMEDY}")


class Resident(Generic[T]):
    """Blocks that stay on their workers from one step to the next. Raises WorkerLost when one of those is gone."""

    def __init__(self, cluster: Cluster, threads: list[str], blocks: Iterable[T]) -> None:
        self._cluster = cluster
        self._homes: list[str] = []
        self._steps: list[Future] = []  # each holds a block, and the result of its last step
        with cluster.watching():
            for block, home in zip(blocks, cycle(threads)):
                self._homes.append(home)
                self._steps.append(self._cluster.send((block, None), home))

    def total(self, function: Callable[..., Any], *arguments: Any) -> tuple[Any, ...]:
        """Call `function(block, *arguments)`, which may change the block, and add up the tuples that it returns."""
        with self._cluster.watching():
            call = self._cluster.send((function, arguments), self._homes[0])
            self._steps = [self._cluster.submit(home, _step, step, call) for home, step in self._placed()]
            sums = [
                self._cluster.submit(worker, _add_results, *(step for home, step in self._placed() if home == worker))
                for worker in dict.fromkeys(self._homes)
            ]
        return _added(self._cluster.result(future, self._homes) for future in sums)

    def fetch(self, name: str) -> Iterator[Any]:
        """An attribute of each block, one at a time."""
        for home, step in self._placed():
            yield self._cluster.result(self._cluster.submit(home, _attribute, step, name), self._homes)

    def _placed(self) -> Iterator[tuple[str, Future]]:
        return zip(self._homes, self._steps, strict=True)


class _PerThread:
    """Gives each thread of a worker its own copy of a function, as a tokenizer remembers things between calls."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self._own = threading.local()

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _PerThread, (self._pickled,)

    def __call__(self, item: Any) -> Any:
        if not hasattr(self._own, "function"):
            self._own.function = pickle.loads(self._pickled)
        return self._own.function(item)


def _apply(function: _PerThread, pickled_item: bytes) -> Any:
    return function(pickle.loads(pickled_item))


def _step(last: tuple[T, Any], call: tuple[Callable[..., Any], tuple[Any, ...]]) -> tuple[T, Any]:
    block, (function, arguments) = copy.copy(last[0]), call  # a Dask task must leave its inputs as they are
    return block, function(block, *arguments)


def _attribute(last: tuple[Any, Any], name: str) -> Any:
    return getattr(last[0], name)


def _add_results(*steps: tuple[Any, Any]) -> tuple[Any, ...]:
    return _added(result for _, result in steps)


def _added(results: Iterable[tuple[Any, ...] | None]) -> tuple[Any, ...]:
    total: tuple[Any, ...] = ()
    for result in filter(None, results):
        total = tuple(a + b for a, b in zip(total, result, strict=True)) if total else result
    return total
