"""Progress bars, drawn only where a person is watching."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from lda_cli.core.log import log

_bar_is_showing = ContextVar("bar_is_showing", default=False)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar by some amount. A bar inside another one is not drawn."""
    if _bar_is_showing.get() or not (sys.stderr.isatty() and log.isEnabledFor(logging.INFO)):
        yield lambda amount: None
        return

    from rich.console import Console
    from rich.progress import Progress

    token = _bar_is_showing.set(True)
    try:
        with Progress(console=Console(file=sys.stderr), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            yield lambda amount: bar.advance(task, amount)
    finally:
        _bar_is_showing.reset(token)
