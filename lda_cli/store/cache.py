"""Stage results, kept by the content of what they were made from."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp

from lda_cli.core.checkpoints import checkpoints_in
from lda_cli.store.files import commit, discard

LARGEST_SPARE = 2**30  # bytes; a stage keeps its latest result, and the one before if that is no larger


class StageCache:
    def __init__(self, folder: Path, work: Path) -> None:
        self._folder = folder
        self._work = work
        self._unfinished = folder / "unfinished"

    def get(self, stage: str, key: str, build: Callable[[Path], None]) -> Path:
        """The folder that `build` filled, now or on an earlier call with this key."""
        entry = self._folder / stage / key
        if not entry.is_dir():
            building = Path(mkdtemp(dir=self._work), stage)
            building.mkdir()
            checkpoints = self._unfinished / stage / key
            for of_other_work in set(checkpoints.parent.glob("*")) - {checkpoints}:
                self._discard(of_other_work)
            with checkpoints_in(checkpoints):
                build(building)
            commit(building, entry)
            self._discard(checkpoints.parent)
        now = time.time_ns()
        os.utime(entry, ns=(now, now))
        others = sorted(set(entry.parent.iterdir()) - {entry}, key=lambda path: -path.stat().st_mtime_ns)
        for age, other in enumerate(others):
            if age or sum(path.stat().st_size for path in other.rglob("*")) > LARGEST_SPARE:
                self._discard(other)
        return entry

    def find(self, stage: str, key: str) -> Path | None:
        entry = self._folder / stage / key
        return entry if entry.is_dir() else None

    def clear(self) -> None:
        self._discard(self._folder)

    def forget_checkpoints(self) -> None:
        self._discard(self._unfinished)

    def _discard(self, folder: Path) -> None:
        if folder.exists():
            discard(folder, self._work)
