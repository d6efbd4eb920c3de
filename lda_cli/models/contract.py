"""What every kind of model offers. The file `kinds/NAME.py` holds one `Kind`, named `KIND`."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Fit, Topics
from lda_cli.core.wording import Phrase
from lda_cli.models.estimate import Estimate

if TYPE_CHECKING:
    from lda_cli.settings.model import ModelSettings
    from lda_cli.settings.schema import Settings

Series = Callable[[list[int]], Iterator[Topics]]  # fits a model for each of some k


@dataclass(frozen=True)
class Job:
    """The documents to train on, and how."""

    corpus: Corpus
    settings: Settings
    times: np.ndarray | None = None  # each document's, for a kind that follows time

    @property
    def model(self) -> ModelSettings:
        return self.settings.model

    @property
    def workers(self) -> int:
        return self.settings.runtime.worker_count

    def without_passes(self) -> Job:
        model = self.model.model_copy(update={"max_iter": 0})
        return replace(self, settings=self.settings.model_copy(update={"model": model}))


class Reader(Protocol):
    """Fitted topics, laid out to read documents."""

    def shares(self, corpus: Corpus) -> np.ndarray:
        """Documents by topics, float32. Rows sum to 1, or are zero for a document with no known word."""


class Kind(ABC):
    has_perplexity = True
    follows_time = False  # whether the documents' dates and the windows shape the fit
    sweep_note = Phrase("", "")  # what a reader must know of the sweep's scores
    why_no_update = ""  # set by a kind that cannot take in documents without being fitted again

    @abstractmethod
    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        """Fit k topics, with ids from 0. `earlier` is a model of the same kind that may serve as the start."""

    @abstractmethod
    def reader(self, topics: Topics) -> Reader: ...

    @abstractmethod
    def series(self, job: Job) -> Series:
        """For the sweep: quick fits at many k, which share what work they can."""

    def one_topic(self, job: Job) -> Topics:
        """Where the sweep's curve starts: the plain word frequencies."""
        counts = job.corpus.word_counts()[None].astype(np.float32)
        return Estimate(counts, np.ones(1), 0.5).to_topics(job.corpus.vocabulary, len(job.corpus))

    @abstractmethod
    def held_out_loss(self, topics: Topics, corpus: Corpus, workers: int) -> float:
        """On documents that the model has not seen: the logarithm of their perplexity, if the kind has one."""

    def fold_in(self, job: Job, earlier: Topics, keep: float) -> Fit:
        """Add the job's documents to a model, whose own evidence is scaled by `keep`. Its topics keep their ids."""
        raise NotImplementedError(self.why_no_update)


def kind_named(name: str) -> Kind:
    return importlib.import_module(f"lda_cli.models.kinds.{name}").KIND
