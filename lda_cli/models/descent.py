"""LDA models at many k for little more than the price of one: fit the largest, then keep merging."""

import logging
from collections.abc import Iterator

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Topics
from lda_cli.models.sampler import MERGE_ROUNDS, Sampler, with_spares
from lda_cli.models.trace import Trace
from lda_cli.settings.model import ModelSettings


class Descent:
    def __init__(self, corpus: Corpus, model: ModelSettings, workers: int) -> None:
        self._corpus, self._workers = corpus, workers
        # These describe the course of one fit, which a descent does not follow.
        self._model = model.model_copy(update={"iterations": "auto", "burn_in": "auto", "beta_schedule": None})
        self._passed: dict[int, Sampler] = {}

    def fit_each(self, ks: list[int]) -> Iterator[Topics]:
        """Largest k first. It carries on from the nearest larger k of an earlier call, if there is one."""
        above = [k for k in self._passed if k > max(ks)]
        sampler = self._passed[min(above)].fork() if above else self._explore(max(ks))
        for k in sorted(ks, reverse=True):
            rounds = min(3, -(-(sampler.chain.k - k) * 6 // sampler.chain.k))
            sampler.merge_down(k, rounds)
            yield sampler.average(sampler.window).to_topics(self._corpus.vocabulary, len(self._corpus))
            self._passed[k] = sampler.fork()

    def _explore(self, k: int) -> Sampler:
        trace = Trace(logging.DEBUG)
        sampler = Sampler(self._corpus, with_spares(k), self._model, self._workers, trace, self._model.random_state)
        sampler.explore()
        sampler.merge_down(k, 2 * MERGE_ROUNDS)
        sampler.run_window()
        return sampler
