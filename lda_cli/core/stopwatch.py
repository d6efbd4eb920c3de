"""Timing that leaves out the one-off cost of compiling."""

import time

from lda_cli.core.compiled import compile_seconds


class Stopwatch:
    def __init__(self) -> None:
        self._start = time.perf_counter() - compile_seconds()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - compile_seconds() - self._start
