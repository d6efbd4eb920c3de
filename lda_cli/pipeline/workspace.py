"""One command's hold on an output folder: its settings, the earlier model, and the stages done so far."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lda_cli.core.arrays import scratch_in
from lda_cli.core.cluster import cluster_session, despite_lost_workers
from lda_cli.core.errors import LdaError
from lda_cli.core.log import log
from lda_cli.core.version import __version__
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import Request
from lda_cli.settings.schema import Settings
from lda_cli.store.cache import StageCache
from lda_cli.store.files import digest
from lda_cli.store.meta import META
from lda_cli.store.model import StoredModel
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import refuse_foreign
from lda_cli.store.runs import StoredRun

_UP_TO_THE_MODEL = ("documents", "corpus", "sweep", "fit")


class Stage(NamedTuple):
    folder: Path
    key: str  # the fingerprint of its input and settings


@dataclass
class Workspace:
    output: OutputFolder
    request: Request
    fresh: bool = False  # take nothing from earlier runs
    keeps_trained: bool = False  # what `lda train` left still waits for `lda export` after this command
    mode: int = 0o600  # the permissions that files with users' text may have
    stages: dict[str, Stage] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)
    started: float = field(default_factory=time.perf_counter)
    adopted: StoredRun | None = None

    def __post_init__(self) -> None:
        self.settings: Settings = load_settings(self.request)
        self.cache = StageCache(self.output.cache, self.output.work)

    @cached_property
    def earlier(self) -> StoredModel | None:
        """The published model or, where that was deleted, the stored one."""
        if self.fresh:
            return None
        refuse_foreign(self.output.path, [f"model/{META}"])
        if (self.output.model / META).exists():
            return StoredModel.load(self.output.model)
        last = self.output.last_run()
        return StoredModel.load(last.model_folder) if last else None

    @cached_property
    def last(self) -> StoredRun | None:
        """The run that made the earlier model. There is none for a model that was copied in."""
        run = self.output.last_run()
        if run and self.earlier and (run.model_folder / META).read_bytes() == (self.earlier.folder / META).read_bytes():
            return run
        return None

    def stage(self, name: str, inputs: object, build: Callable[[Path], None], builds_on_earlier: bool = False) -> Path:
        """A stage's result: that of the last run if its inputs were the same, else the cache's, else a new one."""
        if name not in self.stages:
            key = stage_key(inputs)
            if (run := self.adopted or self.last) and run.record.stages.get(name) == key:
                log.debug("The %s stage is unchanged since run %d", name, run.number)
                folder = run.folder / name
            else:
                earlier = self.earlier if builds_on_earlier else None
                entry = digest(key, earlier.meta.files, earlier.meta.history) if earlier else key
                folder = despite_lost_workers(lambda: self.cache.get(name, entry, build))
            self.stages[name] = Stage(folder, key)
        return self.stages[name].folder

    def adopt(self, run: StoredRun) -> None:
        """Take a stored run's model as it stands. Its later stages serve only if their inputs are still the same."""
        keys = run.record.stages
        self.stages = {name: Stage(run.folder / name, keys[name]) for name in _UP_TO_THE_MODEL if name in keys}
        self.adopted, self.mode = run, run.record.mode

    def new_folder(self, name: str) -> Path:
        folder = self.output.work / name
        folder.mkdir()
        return folder

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[name] = self.seconds.get(name, 0) + time.perf_counter() - start


def stage_key(inputs: object) -> str:
    return digest(__version__, inputs)


@contextmanager
def hold(folder: Path) -> Iterator[OutputFolder]:
    output = OutputFolder(folder)
    with output.locked(), scratch_in(output.work), cluster_session():
        try:
            yield output
        except OSError as error:
            if isinstance(error, BrokenPipeError) or not error.strerror:
                raise
            place = error.filename2 or error.filename or folder
            raise LdaError(f"{error.strerror}: {place}. Mend that and run the command again.") from error


@contextmanager
def hold_run(folder: Path) -> Iterator[tuple[OutputFolder, StoredRun]]:
    """For commands that need an earlier run, and must not create a folder where there is none."""
    OutputFolder(folder).required_runs()
    with hold(folder) as output:
        yield output, output.runs()[-1]
