"""Progress with the time left: a bar where a person is watching, else a log line now and then."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from lda_cli.core.log import log

Advance = Callable[[float], None]
Block = TypeVar("Block", bound=Sized)

SECONDS_BETWEEN_LINES = 30

_is_showing = ContextVar("progress_is_showing", default=False)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """Yield a function that advances by some amount. Progress inside other progress is not shown."""
    if _is_showing.get() or not log.isEnabledFor(logging.INFO):
        yield lambda amount: None
        return
    _is_showing.set(True)
    try:
        if sys.stderr.isatty():
            with _bar(label, total) as advance:
                yield advance
        else:
            yield _LogLines(label, total).advance
    finally:
        _is_showing.set(False)


def advancing(blocks: Iterable[Block], advance: Advance) -> Iterator[Block]:
    """Pass the blocks on, and advance by the rows of each."""
    for block in blocks:
        yield block
        advance(len(block))


@contextmanager
def _bar(label: str, total: float | None) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(file=sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)


class _LogLines:
    def __init__(self, label: str, total: float | None) -> None:
        self._label, self._total = label, total or 0
        self._done = self._done_then = 0.0
        self._then = time.monotonic()

    def advance(self, amount: float) -> None:
        self._done += amount
        now = time.monotonic()
        if now - self._then < SECONDS_BETWEEN_LINES or not self._done_then < self._done < self._total:
            return
        left = (self._total - self._done) * (now - self._then) / (self._done - self._done_then)
        log.info("%s: %d%%, about %s left.", self._label, 100 * self._done / self._total, _roughly(left))
        self._then, self._done_then = now, self._done


def _roughly(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
