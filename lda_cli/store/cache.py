"""Stage results, kept by the content of what they were made from."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp

from lda_cli.store.files import commit, discard

KEPT_PER_STAGE = 2


class StageCache:
    def __init__(self, folder: Path, work: Path) -> None:
        self._folder = folder
        self._work = work

    def get(self, stage: str, key: str, build: Callable[[Path], None]) -> Path:
        """The folder that `build` filled, now or on an earlier call with this key."""
        entry = self._folder / stage / key
        if not entry.is_dir():
            building = Path(mkdtemp(dir=self._work), stage)
            building.mkdir()
            build(building)
            commit(building, entry)
        now = time.time_ns()
        os.utime(entry, ns=(now, now))
        others = sorted(set(entry.parent.iterdir()) - {entry}, key=lambda path: -path.stat().st_mtime_ns)
        for stale in others[KEPT_PER_STAGE - 1 :]:
            discard(stale, self._work)
        return entry

    def clear(self) -> None:
        if self._folder.exists():
            discard(self._folder, self._work)
