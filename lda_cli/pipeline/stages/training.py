"""The sweep and training stages, and how much each takes over from the earlier model."""

from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from lda_cli.analyze.identity import resembles
from lda_cli.core.cluster import keeping_blocks
from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.sweep import Sweep, SweepPoint
from lda_cli.core.topics import Topics
from lda_cli.models.contract import kind_named
from lda_cli.pipeline.stages.corpus import prepare, text_fingerprint
from lda_cli.pipeline.stages.documents import Origin, table_of
from lda_cli.pipeline.stages.needs import check_memory
from lda_cli.pipeline.stages.succession import save_fit, succeed
from lda_cli.pipeline.workspace import Workspace
from lda_cli.settings.schema import Settings
from lda_cli.store.files import digest, read_json, write_json

_SWEEP = "sweep.json"


def automatic_grid(settings: Settings) -> list[int] | None:
    """The numbers of topics from which the sweep sets out to choose, unless the settings name one."""
    return settings.sweep.k_values if settings.model.n_topics == "auto" else None


def model_fingerprint(settings: Settings) -> str:
    return digest(settings.model.model_dump(), automatic_grid(settings))


def _corpus_inputs(space: Workspace) -> object:
    """Rows that `lda update` only folded in have yet to be trained on in full."""
    return space.stages["corpus"].key, Origin.of(space.stages["documents"].folder).updates


def sweep_inputs(space: Workspace) -> object:
    settings = space.settings
    return _corpus_inputs(space), settings.model.model_dump(), settings.sweep.k_values


def fit_inputs(space: Workspace) -> object:
    inputs = _corpus_inputs(space), model_fingerprint(space.settings)
    if not kind_named(space.settings.model.kind).follows_time:
        return inputs
    return *inputs, space.stages["documents"].key, space.settings.temporal.model_dump(mode="json", exclude={"min_docs"})


def load_sweep(folder: Path) -> Sweep:
    content = read_json(folder / _SWEEP)
    return Sweep(**content | {"points": [SweepPoint(**point) for point in content["points"]]})


class Training:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._settings = space.settings
        self.prepared = prepare(space)

    def sweep(self) -> Sweep:
        def build(folder: Path) -> None:
            from lda_cli.evaluate.sweep import sweep

            last_k, watch = self._last_chosen_k(), Stopwatch()
            write_json(folder / _SWEEP, asdict(sweep(self._corpus, self._settings, last_k)))
            self._space.seconds["sweep"] = watch.seconds

        return load_sweep(self._space.stage("sweep", sweep_inputs(self._space), build, builds_on_earlier=True))

    def fit(self) -> Path:
        k = self._settings.model.n_topics
        if k != "auto" and k > len(self.prepared.training_rows):
            raise InputError(
                f"Cannot find {k} topics in {len(self.prepared.training_rows)} documents (those that keep a word after "
                "cleaning, with repeats counted once). Lower -k or model.n_topics, or give more text."
            )
        if k == "auto":
            sweep = self.sweep()
            k = sweep.chosen_k
            if "sweep" in self._space.seconds:  # not when it was reused
                log.info("%s", sweep.reason)
        elif self._settings.sweep.enabled:
            self.sweep()
        return self._space.stage("fit", fit_inputs(self._space), lambda folder: self._fit(k, folder), True)

    def _fit(self, k: int, folder: Path) -> None:
        from lda_cli.models.fit import fit, suggest_kind

        start = self._start()
        check_memory(self.prepared.corpus, k)
        log.info("Training %d topics%s.", k, ", starting from the last model" if start else "")
        with keeping_blocks():
            result = fit(self._corpus, k, self._settings, start, self._times())
        if start is None and (advice := suggest_kind(self._corpus, self._settings.model)):
            log.info(advice)
        ids, succession = succeed(result.topics, self._space.earlier)
        save_fit(folder, replace(result, topics=replace(result.topics, ids=ids)), succession, self.prepared)

    def _times(self) -> np.ndarray | None:
        if not kind_named(self._settings.model.kind).follows_time:
            return None
        times = table_of(self._space.stages["documents"].folder).times()
        return None if times is None else times[self.prepared.training_rows]

    def _last_chosen_k(self) -> int | None:
        """It outlasts edits to other settings, since another k would retire topics that people have named."""
        earlier, grid = self._space.earlier, automatic_grid(self._settings)
        if earlier and grid and earlier.meta.k_chosen_from == grid and self._same_subject:
            return len(earlier.topics)
        return None

    def _start(self) -> Topics | None:
        """The earlier topics, if they were fitted in the same way to documents like these."""
        earlier, same_way = self._space.earlier, (text_fingerprint(self._settings), model_fingerprint(self._settings))
        if earlier and (earlier.meta.text_settings, earlier.meta.model_settings) == same_way and self._same_subject:
            return earlier.topics
        return None

    @cached_property
    def _corpus(self) -> Corpus:
        corpus, rows = self.prepared.corpus, self.prepared.training_rows
        return corpus if len(rows) == len(corpus) else corpus.take(rows)

    @cached_property
    def _same_subject(self) -> bool:
        earlier = self._space.earlier
        return earlier is not None and resembles(earlier.topics, self._corpus)
