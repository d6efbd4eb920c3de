"""Where a long stage saves its state now and then, so that it can go on after a kill."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

SECONDS_BETWEEN = 10
WORK_PER_SAVE = 20  # the work between two checkpoints takes at least this many times as long as saving one


class Checkpoint:
    """One file, replaced whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._due = time.monotonic() + SECONDS_BETWEEN

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    @contextmanager
    def saving(self) -> Iterator[BinaryIO]:
        start, partial = time.monotonic(), self.path.with_suffix(".partial")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self.path)
        self._due = time.monotonic() + max(SECONDS_BETWEEN, WORK_PER_SAVE * (time.monotonic() - start))


@dataclass
class _Place:
    folder: Path
    taken: int = 0


_place: ContextVar[_Place | None] = ContextVar("checkpoints", default=None)


@contextmanager
def checkpoints_in(folder: Path) -> Iterator[None]:
    """`folder` must be the same whenever, and only when, the work inside is the same."""
    token = _place.set(_Place(folder))
    try:
        yield
    finally:
        _place.reset(token)


def next_checkpoint() -> Checkpoint | None:
    """They are handed out in order, so a repeat of the same work finds its own again."""
    if not (place := _place.get()):
        return None
    place.taken += 1
    return Checkpoint(place.folder / f"{place.taken}.checkpoint")
