"""Numba compilation: put off until first use, cached per user, and kept out of the timings."""

import functools
import importlib
import os
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lda_cli.core.log import log
from lda_cli.core.version import __version__


class _CompileClock:
    """Wall time during which any thread was compiling a kernel or loading one from the cache."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._depth = 0
        self._since = 0.0
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            if self._depth == 0:
                self._since = time.perf_counter()
            self._depth += 1

    def stop(self) -> None:
        with self._lock:
            self._depth -= 1
            if self._depth == 0:
                self.seconds += time.perf_counter() - self._since


_clock = _CompileClock()


def compile_seconds() -> float:
    """Seconds that this process has so far spent importing Numba, compiling kernels and loading them."""
    return _clock.seconds


@functools.cache
def _announce_compiling() -> None:
    log.info("Compiling kernels for this processor. They are cached, so later runs skip this.")


def _writable_cache() -> str | None:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lda-cli") / "kernels")
    folder /= __version__  # Numba would not notice an upgrade that changed only what a kernel calls
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


@functools.cache
def _njit() -> Callable[..., Any]:
    _clock.start()
    import numba
    from numba.core import event

    class Watcher(event.Listener):
        def on_start(self, happening: event.Event) -> None:
            _clock.start()
            if happening.kind == "numba:compile":
                _announce_compiling()

        def on_end(self, happening: event.Event) -> None:
            _clock.stop()

    for kind in ("numba:compile", "numba:compiler_lock"):
        event.register(kind, Watcher())
    cache = _writable_cache()
    numba.config.CACHE_DIR = cache or ""  # type: ignore[attr-defined]
    _clock.stop()
    return functools.partial(numba.njit, cache=cache is not None, nogil=True, error_model="numpy")


class Kernel:
    """A loop over plain arrays, compiled on its first call. It releases the GIL.

    `plain` is the same source run by Python. On a few tokens that is quicker than importing Numba.
    `extension` names a module that teaches Numba the functions which the kernel calls.
    """

    def __init__(self, plain: Callable[..., Any], extension: str | None = None) -> None:
        self.plain, self._extension = plain, extension
        functools.update_wrapper(self, plain)

    @functools.cached_property
    def compiled(self) -> Callable[..., Any]:
        njit = _njit()
        if self._extension:
            importlib.import_module(self._extension)
        return njit(self.plain)

    @property
    def is_loaded(self) -> bool:
        return "compiled" in vars(self)

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)


def kernel(function: Callable[..., Any]) -> Kernel:
    """Mark a function as a kernel. It may call only NumPy, `math` and Numba-inlined helpers."""
    return Kernel(function)
