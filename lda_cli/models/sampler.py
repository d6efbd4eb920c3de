"""The phases of a Gibbs run: explore with spare topics, split and merge down to k, settle, then average."""

import copy
import math
from dataclasses import replace
from typing import Self

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.topics import Step
from lda_cli.models import priors, reasons
from lda_cli.models.chain import Chain
from lda_cli.models.coherence import reference_sample
from lda_cli.models.estimate import Estimate
from lda_cli.models.kernels.lanes import padded
from lda_cli.models.merging import cheapest_merges, merge_costs
from lda_cli.models.trace import Trace
from lda_cli.settings.model import ModelSettings

MOST_ITERATIONS = 1000
LEARN_EVERY = 5
# A phase ends when a window of iterations gains less log-likelihood per token than this.
EXPLORED, SETTLED = 1.2e-2, 1e-3
MERGE_ROUNDS = 5
SPLIT_ROUNDS, MERGE_ROUNDS_AFTER_A_SPLIT = 3, 2
EXPLORING_ALPHA = 2.5  # the least sum of a learned alpha early on; short documents stop changing topic below it
DEAD_SHARE = 0.002  # of the mean topic's size
KNOWN_WEIGHT = 4
EXTENDING, EXTENDING_AVERAGED, SAMPLE_DOUBT = 5, 5, 2


def with_spares(k: int) -> int:
    """Starting with too many topics and merging finds better ones, whatever the seed. Padding is free."""
    return 1 if k == 1 else min(padded(max(math.ceil(1.5 * k), k + 20)), 3 * k)


class Sampler:
    """Drives a chain as the settings ask."""

    def __init__(self, corpus: Corpus, k: int, model: ModelSettings, workers: int, trace: Trace, seed: int) -> None:
        self.model, self.workers, self.trace = model, workers, trace
        self.iteration = 0
        self.log_likelihood = -math.inf
        self.stopped_because = reasons.PLATEAU
        # A small corpus is noisy and cheap to sample, so it is judged over more iterations.
        self.window = int(np.clip(round(5 * math.sqrt(1.5e6 / len(corpus.tokens))), 5, 10))
        self.burn_in, self.averaged = self._plan()
        self._most = max(MOST_ITERATIONS, 2 * self.averaged)  # wide thinning must leave room for the burn-in
        alpha = np.full(k, priors.starting_alpha(k) if model.alpha == "auto" else model.alpha)
        self.chain = Chain(corpus, alpha, priors.START_BETA if model.beta == "auto" else model.beta, seed, workers)
        self._reference = reference_sample(corpus)
        self._least_alpha = 0.0

    def _plan(self) -> tuple[int | None, int]:
        """The iterations before averaging (None: until a plateau), and during it."""
        iterations, burn_in = self.model.iterations, self.model.burn_in
        if iterations != "auto":
            burn_in = iterations - max(1, iterations // 5) if burn_in == "auto" else burn_in
            return burn_in, iterations - burn_in
        averaged = max(3 * self.window, 4 * self.model.thinning)
        if burn_in == "auto":
            return (30 * self.window if self.model.beta_schedule else None), averaged
        return burn_in, averaged

    def run(self, n: int) -> float:
        """Run n iterations, log them as one step, and return their mean log-likelihood."""
        if n > 0:
            self._record([self._iterate() for _ in range(n)])
        return self.log_likelihood

    def run_window(self, length: int | None = None) -> float:
        """A window, or what the burn-in has left of one."""
        return self.run(min(length or self.window, self._left))

    @property
    def _left(self) -> int:
        return (self._most - self.averaged if self.burn_in is None else self.burn_in) - self.iteration

    def explore(self) -> None:
        self._least_alpha = EXPLORING_ALPHA
        if self.burn_in is None:
            self._run_to_plateau(EXPLORED, windows=5)
        while self.burn_in is not None and self.iteration < 0.4 * self.burn_in:
            self.run_window()

    def merge_down(self, k: int, rounds: int = MERGE_ROUNDS) -> None:
        """Merge a few topics at a time, and let the rest close the gaps in between."""
        while self.chain.k > k:
            # The last merges are the hardest to choose, so fewer are made at a time.
            n = math.ceil((self.chain.k - k) / max(1, 0.6 * rounds))
            self.merge(cheapest_merges(self.merge_costs(), n))
            self.run_window(round(0.7 * self.window))
            rounds -= 1
        self._least_alpha = 0.0

    def rearrange(self, k: int) -> None:
        """End with k topics. On the way, free the themes that share a topic, and let them compete for a place."""
        nearly, rounds = min(self.chain.k, k + math.ceil(k / 10)), MERGE_ROUNDS
        widest = min(2 * nearly, padded(nearly + max(6, k // 8)))
        for _ in range(SPLIT_ROUNDS if k > 1 else 0):
            self.merge_down(nearly, rounds)
            rounds = MERGE_ROUNDS_AFTER_A_SPLIT
            if self._left >= 2 * self.window:
                self._split(np.arange(nearly, widest))
                self.run_window()
        self.merge_down(k)

    def merge_costs(self) -> np.ndarray:
        chain, losses = self.chain, self.chain.merge_losses()
        sizes = chain.sizes[: chain.k]
        return chain.measure(lambda counts: merge_costs(counts, sizes, losses, self._reference, self.workers))

    def _split(self, targets: np.ndarray) -> None:
        chain, sources = self.chain, self.chain.split(targets)
        if self.model.alpha == "auto":
            pairs = np.stack([sources, targets])
            chain.alpha[pairs] *= (chain.sizes[pairs] + 1) / (chain.sizes[pairs] + 1).sum(axis=0)

    def merge(self, labels: np.ndarray) -> None:
        alpha = np.bincount(labels, self.chain.alpha)
        self.chain.relabel(labels, alpha if self.model.alpha == "auto" else self.chain.alpha[: len(alpha)])

    def settle(self) -> None:
        self._restart_dead_topics()
        if self.burn_in is None:
            self._run_to_plateau(SETTLED, windows=2)
            if self._restart_dead_topics():
                self.run_window()
            return
        self.stopped_because = reasons.AS_ASKED
        while self.iteration < self.burn_in:
            self.run_window()

    def fork(self) -> Self:
        """A sampler that goes on from here without disturbing this one."""
        twin = copy.copy(self)
        twin.chain = self.chain.copy()
        return twin

    def current(self) -> Estimate:
        return Estimate(self.chain.counts[:, : self.chain.k].T.astype(np.float32), self.chain.alpha, self.chain.beta)

    def move_to(self, corpus: Corpus, estimate: Estimate) -> None:
        """Carry on with other documents, starting from topics that are known already."""
        seed = int(self.chain.random.integers(2**32))
        self.chain = Chain(corpus, estimate.alpha, estimate.beta, seed, self.workers)
        # The known topics must drown out the random start that they correct.
        weight = max(1, KNOWN_WEIGHT * len(corpus.tokens) / estimate.counts.sum(dtype=np.float64))
        self.chain.recount(estimate.alpha, np.rint(estimate.counts.T * weight))
        for _ in range(3):
            self.chain.iterate()
            self.trace.advance(len(corpus.tokens))
        self.chain.recount(estimate.alpha)

    def widen_to(self, corpus: Corpus, estimate: Estimate) -> None:
        """Go on from a sample to the whole corpus."""
        beta, scale = self.chain.beta, KNOWN_WEIGHT * len(corpus.tokens) / len(self.chain.corpus.tokens)
        # The sample says little of rare words. Unless beta grows with its counts, they stay wherever it put them.
        self.move_to(corpus, replace(estimate, beta=SAMPLE_DOUBT * beta * scale))
        self.chain.beta = beta

    def extend_to(self, corpus: Corpus, estimate: Estimate) -> Estimate:
        """Finish on a whole large corpus, in a few iterations, with topics that have settled on a sample of it."""
        self.widen_to(corpus, estimate)
        self.run(EXTENDING)
        return self.average(max(EXTENDING_AVERAGED, self.model.thinning))

    def average(self, iterations: int | None = None) -> Estimate:
        iterations = self.averaged if iterations is None else iterations
        kept, likelihoods = range(iterations - 1, -1, -self.model.thinning), []
        for i in range(iterations):
            likelihoods.append(self._iterate())
            if i in kept:
                self.chain.add_to_sum()
        self._record(likelihoods)
        counts = np.divide(self.chain.take_sum().T, len(kept), order="C")
        learned = self.model.beta == "auto" and not self.model.beta_schedule
        return Estimate(counts, self.chain.alpha, self.chain.beta / (priors.AVERAGING_SMOOTHS if learned else 1))

    def _iterate(self) -> float:
        chain, model = self.chain, self.model
        if model.beta_schedule:
            start, end = model.beta_schedule
            along = self.iteration / self.burn_in if self.burn_in else 1
            chain.beta = end if along >= 1 else start * (end / start) ** along
        log_likelihood = chain.iterate()
        self.iteration += 1
        self.trace.advance(len(chain.corpus.tokens))
        if self.iteration % max(LEARN_EVERY, self.window // 2) == 0:
            if model.alpha == "auto":
                chain.learn_alpha()
                chain.alpha *= max(
                    1, min(self._least_alpha, priors.starting_alpha(chain.k) * chain.k) / chain.alpha.sum()
                )
            if model.beta == "auto" and not model.beta_schedule:
                chain.learn_beta()
        return log_likelihood

    def _record(self, likelihoods: list[float]) -> None:
        self.log_likelihood = float(np.mean(likelihoods))
        most = self._most if self.burn_in is None else self.burn_in + self.averaged
        self.trace.record(Step("sampler", self.iteration, self.log_likelihood), max(most, self.iteration))

    def _run_to_plateau(self, tolerance: float, windows: int) -> None:
        """Gains start small, while topics are still alike; so they must also have passed their peak."""
        levels = [self.run_window() for _ in range(windows)]
        while (gain := levels[-1] - levels[-2]) > tolerance or (windows > 2 and gain >= max(np.diff(levels)) > 0):
            levels.append(self.run_window())
        if self.iteration >= self._most - self.averaged:
            self.stopped_because = reasons.LIMIT

    def _restart_dead_topics(self) -> bool:
        """Give each dead topic part of a living one."""
        chain = self.chain
        dead = np.flatnonzero(chain.sizes[: chain.k] <= DEAD_SHARE * chain.sizes.sum() / chain.k)
        if len(dead := dead[: chain.k - len(dead)]):
            self._split(dead)
            self.trace.say("Restarted %d topics that had died.", len(dead))
        return len(dead) > 0
