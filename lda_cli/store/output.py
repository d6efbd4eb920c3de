"""An output folder: flat files for people, and under .lda/ the lock, the cache and the stored runs."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lda_cli.core.errors import BusyError, InputError
from lda_cli.core.log import log
from lda_cli.store import publish
from lda_cli.store.files import commit, discard
from lda_cli.store.runs import StoredRun

_WAITS_FOR_A_PUBLISH = 600  # of 50 ms


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model = path / "model"
        self.classifier = path / "classifier"
        self.decisions = path / publish.DECISIONS
        self.private = path / ".lda"
        self.cache = self.private / "cache"
        self.work = self.private / "work"  # emptied before and after every command that holds the lock
        self.trained = self.private / "trained"  # what `lda train` left for `lda export`
        self._runs = self.private / "runs"

    def runs(self) -> list[StoredRun]:
        """Oldest first."""
        if not os.access(self._runs, os.R_OK):
            return []
        runs = (StoredRun(folder) for folder in self._runs.iterdir() if folder.name.isdecimal())
        return sorted(runs, key=lambda run: run.number)

    def required_runs(self) -> list[StoredRun]:
        if runs := self.runs():
            return runs
        raise InputError(f"There is no stored run in {self.path}. Start with `lda run`, or name its folder with -m.")

    def last_run(self) -> StoredRun | None:
        return next(reversed(self.runs()), None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder. The system frees the lock when the process dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.private / "lock", timeout=0)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self.private.mkdir(0o700, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise BusyError(f"Another run is using {self.path}. Try again when it has finished.") from None
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        try:
            if not os.access(self.path, os.W_OK):
                raise self._unwritable("Permission denied")
            if unfinished := self._unfinished():
                log.info("Finishing the outputs of a run that was cut short.")
                publish.finish(unfinished.folder, self.path)
            shutil.rmtree(self.work, ignore_errors=True)
            self.work.mkdir(exist_ok=True)
            yield
        finally:
            shutil.rmtree(self.work, ignore_errors=True)
            lock.release()

    def settle(self) -> None:
        """For commands that only read: see to it that the flat files all come from one run."""
        for _ in range(_WAITS_FOR_A_PUBLISH):
            if not (self._unfinished() and os.access(self.path, os.W_OK)):
                return
            with suppress(BusyError), self.locked():
                return
            time.sleep(0.05)

    def commit(self, built: Path, earlier_models: int) -> None:
        """Make a run the current one by a single rename, then publish its files and drop the oldest runs."""
        last = self.last_run()
        run = self._runs / str(last.number + 1 if last else 1)
        commit(built, run)
        publish.finish(run, self.path)
        latest_of_each_model: dict[str, StoredRun] = {}
        for stored in reversed(self.runs()):
            if len(latest_of_each_model) > earlier_models or stored.record.model in latest_of_each_model:
                discard(stored.folder, self.work)
            else:
                latest_of_each_model[stored.record.model] = stored

    def forget_trained(self) -> None:
        if self.trained.exists():
            discard(self.trained, self.work)

    def _unfinished(self) -> StoredRun | None:
        last = self.last_run()
        return last if last and publish.is_pending(last.folder) else None

    def _unwritable(self, reason: str | None) -> InputError:
        return InputError(f"Cannot write to the output folder {self.path}: {reason}. Mend that, or choose another.")
