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
_jitting = threading.Lock()


def compile_seconds() -> float:
    """Seconds that this process has so far spent importing Numba, compiling kernels and loading them."""
    return _clock.seconds


def numba_has_started() -> bool:
    return bool(_numba.cache_info().currsize)


@functools.cache
def _announce_compiling() -> None:
    log.info("Compiling kernels for this processor. They are cached, so later runs skip this.")


@functools.cache
def _writable_cache(package: Path) -> str | None:
    """Numba notices changes only in a kernel's own file, so each state of its package gets a folder of its own."""
    import xxhash
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lda-cli") / "kernels")
    folder /= xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in sorted(package.glob("*.py"))))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


@functools.cache
def _numba() -> Any:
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
    _clock.stop()
    return numba


def _jit(function: Callable[..., Any]) -> Callable[..., Any]:
    with _jitting:
        numba, cache = _numba(), _writable_cache(Path(function.__code__.co_filename).parent)
        # Numba reads this setting as it wraps a function. A program that imports us keeps its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, cache
        try:
            return numba.njit(function, cache=cache is not None, nogil=True, error_model="numpy")
        finally:
            numba.config.CACHE_DIR = theirs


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
        compiled = _jit(self.plain)
        if self._extension:
            importlib.import_module(self._extension)
        return compiled

    @property
    def is_loaded(self) -> bool:
        return "compiled" in vars(self)

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)


def kernel(function: Callable[..., Any]) -> Kernel:
    """Mark a function as a kernel. It may call only NumPy, `math` and Numba-inlined helpers."""
    return Kernel(function)
