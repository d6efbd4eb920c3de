"""Loads the libraries of training and reporting while this process only waits for its text workers."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from lda_cli.core.compiled import kernel

_SLOW_MODULES = ("lda_cli.models.lda", "lda_cli.report.workbook.book")


@contextmanager
def preloading() -> Iterator[None]:
    """A failure is left to show where the library is used."""
    with ThreadPoolExecutor(1) as aside:
        aside.submit(_load)
        yield


def _load() -> None:
    for name in _SLOW_MODULES:
        import_module(name)
    _wake_numba()


@kernel
def _wake_numba() -> None:
    """The first kernel to be called pays for setting up the compiler, even if it comes from the cache."""
