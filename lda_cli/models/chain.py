"""One run of the collapsed Gibbs sampler: its state, and the steps that change it."""

import copy
from collections.abc import Callable
from typing import Self

import numpy as np

from lda_cli.core.arrays import scratch_array
from lda_cli.core.checkpoints import next_checkpoint
from lda_cli.core.corpus import BLOCK_TOKENS, Corpus
from lda_cli.core.threads import run_all
from lda_cli.models import priors
from lda_cli.models.journal import Journal
from lda_cli.models.kernels import gibbs, tallies
from lda_cli.models.kernels.lanes import aligned_zeros, pad, padded
from lda_cli.models.parts import Draw, Part, parts_of
from lda_cli.models.splitting import split_topics

LARGEST_COUNTED = 2**12  # larger counts say almost nothing more about a prior
JUDGED_TOKENS, JUDGED_TOKENS_PER_TOPIC = 150_000, 1_000  # enough to price merges


class Chain:
    """Each token has a topic. `counts` (words by padded topics) tallies them, and `sizes` its columns.

    Every figure that depends on the tokens' topics passes through the journal, which lets a killed run resume.
    """

    def __init__(self, corpus: Corpus, alpha: np.ndarray, beta: float, seed: int, workers: int) -> None:
        self.corpus, self.beta, self.workers = corpus, beta, workers
        self.random = np.random.default_rng(seed)
        topics = scratch_array(len(corpus.tokens), np.uint16)
        for first in range(0, len(topics), BLOCK_TOKENS):
            part = topics[first : first + BLOCK_TOKENS]
            part[:] = self.random.integers(0, len(alpha), len(part), np.uint16)
        self._parts, self._journal = parts_of(corpus, topics, workers), Journal(next_checkpoint())
        self._lengths = _documents_by_length(corpus)
        self._sum: np.ndarray = np.zeros(0, np.float32)
        self._iterations = 0
        self.recount(alpha)

    @property
    def k(self) -> int:
        return len(self.alpha)

    @property
    def counts(self) -> np.ndarray:
        """Looking ends this chain's checkpoints. `measure` does not."""
        self._journal.close()
        return self._counts

    def measure(self, function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """A few figures about the counts (words by topics)."""
        return self._journal.noted(lambda: function(self._counts[:, : self.k]))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._counts, twin.random = pad(self.counts, np.int32), copy.deepcopy(self.random)
        twin.alpha, twin.sizes, twin._sum = self.alpha.copy(), self.sizes.copy(), self._sum.copy()
        twin._parts = parts_of(self.corpus, self._parts.topics().copy(), self.workers)
        return twin

    def recount(self, alpha: np.ndarray, background: np.ndarray | None = None) -> None:
        """Rebuild the counts from the tokens' topics. `background` (words by topics) is evidence held fixed."""
        self.alpha = alpha.astype(np.float64)
        self._counts = aligned_zeros((len(self.corpus.vocabulary), padded(self.k)), np.int32)

        def count() -> np.ndarray:
            sizes = np.zeros(padded(self.k), np.int64)
            if background is not None:
                self._counts[:, : self.k] = background
                sizes += self._counts.sum(axis=0)
            self._parts.add_counts(self._counts, sizes)
            return sizes

        self.sizes = self._journal.noted(count)

    def relabel(self, labels: np.ndarray, alpha: np.ndarray) -> None:
        """Move the tokens of each topic t to topic labels[t]."""
        self._parts.total(Part.relabel, labels)
        counts, sizes = aligned_zeros((len(self._counts), padded(len(alpha))), np.int32), self.sizes[: self.k]
        run_all(lambda rows: tallies.pool_topics(*rows, labels), self._row_parts(self._counts, counts))
        self.alpha, self._counts, self.sizes = alpha, counts, pad(np.bincount(labels, sizes), np.int64)

    def merge_losses(self) -> np.ndarray:
        """For each pair of topics, the log-likelihood that a merge would lose: in words, less what documents gain."""

        def tally() -> np.ndarray:
            step = max(1, len(self.corpus.tokens) // max(JUDGED_TOKENS, JUDGED_TOKENS_PER_TOPIC * self.k))
            against = Draw(self._counts, self.sizes, pad(self.alpha), self.beta, 0)
            bits = self._parts.total(Part.merge_losses, (against, step))[0][: self.k, : self.k]
            return (bits + bits.T) * (step * gibbs.LOG_OF_A_BIT)

        return self._journal.noted(tally)

    def split(self, targets: np.ndarray) -> np.ndarray:
        """Give each target, a dead topic or a new one, part of another. Return those others, whose alpha they take."""
        seed = int(self.random.integers(2**63))

        def hand_over() -> np.ndarray:
            topics = self._parts.topics(to_change=True)
            return split_topics(self.corpus, topics, self.sizes[: self.k], targets, seed, self.workers)

        sources, alpha = self._journal.noted(hand_over), np.resize(self.alpha, max(self.k, targets.max() + 1))
        alpha[targets] = alpha[sources]
        self.recount(alpha)
        return sources

    def iterate(self) -> float:
        """Redraw every token. Return the mean log-probability of a token given all the others."""
        against = Draw(self._counts, self.sizes, pad(self.alpha), self.beta, int(self.random.integers(2**63)))

        def draw() -> np.ndarray:
            bits = self._parts.draw(against)
            return np.array([*self.sizes, *divmod(bits, 2**32)])

        *self.sizes[:], high, low = self._journal.noted(draw).tolist()
        self._iterations += 1
        self._journal.pass_point(self._iterations, lambda: (self._parts.topics(), self._counts, self._sum))
        n, lengths = len(self.corpus.tokens), np.flatnonzero(self._lengths[1:]) + 1
        normalisers = (self._lengths[lengths] * lengths * np.log(lengths - 1 + self.alpha.sum())).sum()
        return float(gibbs.summed_logs(high * 2**32 + low, n) - normalisers) / n

    def add_to_sum(self) -> None:
        if not len(self._sum):
            self._sum = np.zeros(self._counts.shape, np.float32)
        parts = self._row_parts(self._sum, self._counts)
        run_all(lambda rows: np.add(rows[0], rows[1], out=rows[0], dtype=np.float32), parts)

    def take_sum(self) -> np.ndarray:
        """The counts (words by topics) as they were at each `add_to_sum`, added up."""
        self._journal.close()
        total, self._sum = self._sum[:, : self.k], np.zeros(0, np.float32)
        return total

    def learn_alpha(self) -> None:
        def learn() -> np.ndarray:
            (holdings,) = self._parts.total(Part.holdings, (self.k, min(len(self._lengths), LARGEST_COUNTED)))
            return priors.learn_alpha(self.alpha, holdings, self._lengths)

        self.alpha = self._journal.noted(learn)

    def learn_beta(self) -> None:
        def tally(rows: tuple[np.ndarray, ...]) -> np.ndarray:
            cells = np.zeros(LARGEST_COUNTED, np.int64)
            tallies.count_values(rows[0].ravel(), cells)
            return cells

        def learn() -> np.ndarray:
            cells = np.sum(run_all(tally, self._row_parts(self._counts)), axis=0)
            return np.array(priors.learn_beta(self.beta, cells, self.sizes[: self.k], len(self._counts)))

        self.beta = float(self._journal.noted(learn))

    def _row_parts(self, *matrices: np.ndarray) -> list[tuple[np.ndarray, ...]]:
        """The matrices' rows, cut alike into a part for each thread."""
        return list(zip(*(np.array_split(matrix, self._parts.threads) for matrix in matrices), strict=True))


def _documents_by_length(corpus: Corpus) -> np.ndarray:
    histogram = np.zeros(0, np.int64)
    for _, block in corpus.blocks():
        more = np.bincount(block.lengths, minlength=len(histogram))
        histogram = more + np.pad(histogram, (0, len(more) - len(histogram)))
    return histogram
