"""Threads for kernels, which release the GIL."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool(size: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(size, thread_name_prefix="lda-kernel")


if hasattr(os, "register_at_fork"):  # a forked child inherits the pools but not their threads
    os.register_at_fork(after_in_child=_pool.cache_clear)


def run_all(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Give each item a thread. The caller takes the first, which saves a hand-over in a loop of short steps."""
    others = [_pool(len(items) - 1).submit(function, item) for item in items[1:]]
    return [function(items[0]), *(future.result() for future in others)]


def stream_map(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """Results in order, computed only a little ahead of the reader."""
    pending: deque[Future[R]] = deque()
    for item in items:
        pending.append(_pool(workers).submit(function, item))
        if len(pending) > workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
