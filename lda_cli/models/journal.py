"""Resuming a chain from a checkpoint.

A sampler's course follows from its seed and from the few small figures that its chain reports. A checkpoint holds
those figures and the chain's arrays. After a kill the sampler starts again from the top and is told the same figures,
at no cost, until it reaches the point where the arrays were saved.
"""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from lda_cli.core.checkpoints import Checkpoint
from lda_cli.core.log import log


class Journal:
    def __init__(self, checkpoint: Checkpoint | None) -> None:
        self._checkpoint = checkpoint
        self._figures: list[np.ndarray] = []
        self._ahead: deque[np.ndarray] = deque()
        self._arrays_at: int | None = None  # in the checkpoint's file, until they have been read
        if checkpoint and checkpoint.path.exists():
            with checkpoint.path.open("rb") as file:
                self._ahead.extend(np.load(file) for _ in range(int(np.load(file))))
                self._arrays_at = file.tell()

    @property
    def is_replaying(self) -> bool:
        return bool(self._ahead)

    def close(self) -> None:
        """Save nothing more: the sampler has seen something that a replay could not show it."""
        assert not self.is_replaying
        self._checkpoint = None

    def noted(self, compute: Callable[[], np.ndarray]) -> np.ndarray:
        figures = self._ahead.popleft() if self._ahead else compute()
        if self._checkpoint:
            self._figures.append(figures.copy())
        return figures

    def pass_point(self, iteration: int, arrays: Callable[[], Sequence[np.ndarray]]) -> None:
        """After an iteration: fill the arrays if the checkpoint was taken here, or take one if it is due."""
        if not self._checkpoint or self.is_replaying:
            return
        if self._arrays_at is not None:
            with self._checkpoint.path.open("rb") as saved:
                saved.seek(self._arrays_at)
                for array in arrays():
                    saved.readinto(array.data)
            self._arrays_at = None
            log.info("Resumed the sampler from its checkpoint, which saves %d iterations.", iteration)
        elif self._checkpoint.is_due:
            with self._checkpoint.saving() as file:
                for figures in (np.array(len(self._figures)), *self._figures):
                    np.save(file, figures)
                for array in arrays():
                    file.write(array.data)
