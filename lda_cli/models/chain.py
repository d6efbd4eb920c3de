"""One run of the collapsed Gibbs sampler: its state, and the steps that change it."""

import copy
from itertools import pairwise
from typing import Self

import numpy as np

from lda_cli.core.arrays import scratch_array
from lda_cli.core.corpus import BLOCK_TOKENS, Corpus
from lda_cli.core.threads import run_all
from lda_cli.models import priors
from lda_cli.models.kernels import gibbs, tallies
from lda_cli.models.kernels.lanes import aligned_zeros, pad, padded

# How often the counts are refreshed depends on the corpus alone, so workers never change a result.
EXACT_TOKENS = 3_000  # up to here after every token: the textbook sampler
LIVE_TOKENS = 30_000  # up to here after every few dozen, on one thread
ROUND_TOKENS = 2**23  # beyond, counts are frozen for a round of at most this many, which threads share
TOKENS_PER_THREAD = 15_000
LARGEST_COUNTED = 2**12  # larger counts say almost nothing more about a prior


class Chain:
    """`topics` holds each token's topic. `counts` (words by padded topics) tallies them, and `sizes` its columns."""

    def __init__(self, corpus: Corpus, alpha: np.ndarray, beta: float, seed: int, workers: int) -> None:
        self.corpus, self.beta, self.workers = corpus, beta, workers
        self.random = np.random.default_rng(seed)
        self.topics = scratch_array(len(corpus.tokens), np.uint16)
        for first in range(0, len(self.topics), BLOCK_TOKENS):
            part = self.topics[first : first + BLOCK_TOKENS]
            part[:] = self.random.integers(0, len(alpha), len(part), np.uint16)
        rounds = self._cut(self._spans(), -(-len(self.topics) // ROUND_TOKENS))
        self._rounds = [self._share_out(spans) for spans in rounds]
        self._moves = np.empty(2 * max(map(self._tokens_in, rounds)), np.uint32)
        self._lengths = np.bincount(corpus.lengths)
        self.recount(alpha)

    @property
    def k(self) -> int:
        return len(self.alpha)

    @property
    def threads(self) -> int:
        return len(self._rounds[0])

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.topics, twin.alpha, twin.sizes = self.topics.copy(), self.alpha.copy(), self.sizes.copy()
        twin.counts, twin.random = pad(self.counts, np.int32), copy.deepcopy(self.random)
        return twin

    def recount(self, alpha: np.ndarray, background: np.ndarray | None = None) -> None:
        """Rebuild the counts after `topics` was changed. `background` (words by topics) is evidence held fixed."""
        self.alpha = alpha.astype(np.float64)
        self.counts = aligned_zeros((len(self.corpus.vocabulary), padded(self.k)), np.int32)
        self.sizes = np.zeros(padded(self.k), np.int64)
        if background is not None:
            self.counts[:, : self.k] = background
            self.sizes += self.counts.sum(axis=0)
        tallies.count_words(self.corpus.tokens, self.topics, self.counts, self.sizes)

    def relabel(self, labels: np.ndarray, alpha: np.ndarray) -> None:
        """Move the tokens of each topic t to topic labels[t]."""
        run_all(lambda part: tallies.relabel(part, labels), np.array_split(self.topics, self.threads))
        counts, sizes = aligned_zeros((len(self.counts), padded(len(alpha))), np.int32), self.sizes[: self.k]
        run_all(lambda rows: tallies.pool_topics(*rows, labels), self.row_parts(self.counts, counts))
        self.alpha, self.counts, self.sizes = alpha, counts, pad(np.bincount(labels, sizes), np.int64)

    def row_parts(self, *matrices: np.ndarray) -> list[tuple[np.ndarray, ...]]:
        """The matrices' rows, cut alike into a part for each thread."""
        return list(zip(*(np.array_split(matrix, self.threads) for matrix in matrices), strict=True))

    def split(self, source: int, target: int) -> None:
        """Hand the tokens of topic `source` in half of the documents to topic `target`."""
        for first, block in self.corpus.blocks():
            part = self.topics[self.corpus.offsets[first] :][: len(block.tokens)]
            part[(part == source) & np.repeat(self.random.random(len(block)) < 0.5, block.lengths)] = target
        self.alpha[target] = self.alpha[source]
        self.recount(self.alpha)

    def iterate(self) -> float:
        """Redraw every token. Return the mean log-probability of a token given all the others."""
        n, alpha, seed = len(self.topics), pad(self.alpha), int(self.random.integers(2**63))
        stride = gibbs.PIECE if n <= EXACT_TOKENS else gibbs.STRIDE

        def draw(task: tuple[np.ndarray, int]) -> tuple[np.ndarray, np.ndarray, int]:
            spans, moves, growth = task[0], self._moves[2 * task[1] :], np.zeros_like(self.sizes)
            n_moves, bit_sum = gibbs.resample(
                spans, self.corpus.offsets, self.corpus.tokens, self.topics, self.counts.ravel(), self.sizes,
                alpha, self.beta, seed, stride, n <= LIVE_TOKENS, moves, growth,
            )  # fmt: skip
            return moves[: 2 * n_moves], growth, bit_sum

        bits = 0
        for tasks in self._rounds:
            for moves, growth, bit_sum in run_all(draw, tasks):
                tallies.apply_moves(moves, self.counts.ravel())
                self.sizes += growth
                bits += bit_sum
        lengths = np.flatnonzero(self._lengths[1:]) + 1
        normalisers = (self._lengths[lengths] * lengths * np.log(lengths - 1 + self.alpha.sum())).sum()
        return float(gibbs.summed_logs(bits, n) - normalisers) / n

    def learn_alpha(self) -> None:
        def tally(task: tuple[np.ndarray, int]) -> np.ndarray:
            holdings = np.zeros((self.k, min(len(self._lengths), LARGEST_COUNTED)), np.int64)
            tallies.count_holdings(task[0], self.corpus.offsets, self.topics, holdings)
            return holdings

        holdings = np.sum([sum(run_all(tally, tasks)) for tasks in self._rounds], axis=0)
        self.alpha = priors.learn_alpha(self.alpha, holdings, self._lengths)

    def learn_beta(self) -> None:
        def tally(rows: np.ndarray) -> np.ndarray:
            cells = np.zeros(LARGEST_COUNTED, np.int64)
            tallies.count_values(rows.ravel(), cells)
            return cells

        cells = np.sum(run_all(tally, np.array_split(self.counts, self.threads)), axis=0)
        self.beta = priors.learn_beta(self.beta, cells, self.sizes[: self.k], len(self.counts))

    def _spans(self) -> np.ndarray:
        offsets = self.corpus.offsets
        by_tokens = np.searchsorted(offsets, np.arange(0, offsets[-1], gibbs.PIECE))
        by_documents = np.arange(0, len(self.corpus), 1 if offsets[-1] <= EXACT_TOKENS else gibbs.SPAN_DOCUMENTS)
        bounds = np.unique(np.concatenate([by_tokens, by_documents, [len(self.corpus)]]))
        return np.column_stack([bounds[:-1], bounds[1:]])

    def _tokens_in(self, spans: np.ndarray) -> int:
        return int(self.corpus.offsets[spans[-1, 1]] - self.corpus.offsets[spans[0, 0]])

    def _share_out(self, spans: np.ndarray) -> list[tuple[np.ndarray, int]]:
        """Each thread's part of a round, with the token of the round at which it starts."""
        threads = 1 if len(self.topics) <= LIVE_TOKENS else self._tokens_in(spans) // TOKENS_PER_THREAD
        parts, offsets = self._cut(spans, max(1, min(threads, self.workers))), self.corpus.offsets
        return [(part, offsets[part[0, 0]] - offsets[spans[0, 0]]) for part in parts]

    def _cut(self, spans: np.ndarray, n: int) -> list[np.ndarray]:
        starts = self.corpus.offsets[spans[:, 0]]
        cuts = np.searchsorted(starts, starts[0] + np.arange(n) * (self._tokens_in(spans) // n))
        return [spans[first:stop] for first, stop in pairwise([*cuts, len(spans)]) if stop > first]
