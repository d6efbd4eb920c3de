"""A chain's tokens and their topics, cut into parts for this machine's threads or for a cluster's workers.

Counts are frozen for a whole iteration, a draw's random number depends on its token's place alone, and all that is
added up is an integer. So it makes no difference how the parts are cut, or who works on them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lda_cli.core.cluster import current_cluster
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.kernels import gibbs, tallies
from lda_cli.models.kernels.lanes import pad

if TYPE_CHECKING:
    from lda_cli.core.dask_cluster import Cluster, Resident

# How often the counts are refreshed depends on the corpus alone.
EXACT_TOKENS = 3_000  # up to here after every token: the textbook sampler
LIVE_TOKENS = 30_000  # up to here after every few dozen, on one thread; beyond, after every iteration
TOKENS_AT_ONCE = 2**22  # bounds the list of moves
TOKENS_PER_THREAD = 15_000
TOKENS_PER_MESSAGE = 2**24
_SEED_STEP = 0x9E3779B97F4A7C15  # what `resample` adds to the seed for each place


class Draw(NamedTuple):
    """What an iteration draws against."""

    counts: np.ndarray
    sizes: np.ndarray
    alpha: np.ndarray
    beta: float
    seed: int


@dataclass(frozen=True)
class Part:
    """Some spans of the documents in these arrays, whose first token has the place `start` in the corpus."""

    spans: np.ndarray
    offsets: np.ndarray
    tokens: np.ndarray
    topics: np.ndarray
    start: int = 0

    @property
    def places(self) -> slice:
        return slice(int(self.offsets[self.spans[0, 0]]), int(self.offsets[self.spans[-1, 1]]))

    @property
    def size(self) -> int:
        return self.places.stop - self.places.start

    def cut(self, n: int) -> list[Part]:
        """At most n parts with about as many tokens each."""
        cuts = np.searchsorted(self.offsets[self.spans[:, 0]], self.places.start + np.arange(n) * (self.size // n))
        bounds = pairwise([*cuts, len(self.spans)])
        return [replace(self, spans=self.spans[first:stop]) for first, stop in bounds if stop > first]

    def batches(self) -> list[Part]:
        return self.cut(-(-self.size // TOKENS_AT_ONCE))

    def alone(self) -> Part:
        """Without the other parts' documents, ready to be sent."""
        first, stop, places = self.spans[0, 0], self.spans[-1, 1], self.places
        offsets = self.offsets[first : stop + 1] - places.start
        return Part(self.spans - first, offsets, self.tokens[places], self.topics[places], places.start)

    def __copy__(self) -> Part:
        return replace(self, topics=self.topics.copy())

    def draw(
        self, against: Draw, moves: np.ndarray, stride: int = gibbs.STRIDE, live: bool = False
    ) -> tuple[np.ndarray, np.ndarray, int]:
        """Redraw every token. Return the moves, each topic's growth and the bits of the likelihood."""
        growth, seed = np.zeros_like(against.sizes), (against.seed + self.start * _SEED_STEP + 2**63) % 2**64 - 2**63
        n_moves, bits = gibbs.resample(
            self.spans, self.offsets, self.tokens, self.topics, against.counts.ravel(), against.sizes,
            against.alpha, against.beta, seed, stride, live, moves, growth,
        )  # fmt: skip
        return moves[: 2 * n_moves], growth, bits

    def changes(self, against: Draw) -> tuple[np.ndarray, np.ndarray, int]:
        """`draw`, with the moves summed up as a change to the counts."""
        change, growth, bits = np.zeros_like(against.counts), np.zeros_like(against.sizes), 0
        for batch in self.batches():
            moves, more, more_bits = batch.draw(against, np.empty(2 * batch.size, np.uint32))
            tallies.apply_moves(moves, change.ravel())
            growth, bits = growth + more, bits + more_bits
        return change, growth, bits

    def count(self, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        counts, sizes = np.zeros(shape, np.int32), np.zeros(shape[1], np.int64)
        tallies.count_words(self.tokens[self.places], self.topics[self.places], counts, sizes)
        return counts, sizes

    def holdings(self, shape: tuple[int, int]) -> tuple[np.ndarray]:
        histogram = np.zeros(shape, np.int64)
        tallies.count_holdings(self.spans, self.offsets, self.topics, histogram)
        return (histogram,)

    def merge_losses(self, question: tuple[Draw, int]) -> tuple[np.ndarray]:
        against, step = question
        losses = np.zeros((len(against.alpha),) * 2, np.int64)
        tallies.add_merge_losses(
            self.spans, self.offsets, self.tokens, self.topics, against.counts, against.sizes,
            against.alpha, against.beta, self.start, step, losses,
        )  # fmt: skip
        return (losses,)

    def relabel(self, labels: np.ndarray) -> tuple[()]:
        tallies.relabel(self.topics[self.places], labels)
        return ()


def parts_of(corpus: Corpus, topics: np.ndarray, workers: int) -> LocalParts:
    offsets = corpus.offsets
    by_tokens = np.searchsorted(offsets, np.arange(0, offsets[-1], gibbs.PIECE))
    by_documents = np.arange(0, len(corpus), 1 if offsets[-1] <= EXACT_TOKENS else gibbs.SPAN_DOCUMENTS)
    bounds = np.unique(np.concatenate([by_tokens, by_documents, [len(corpus)]]))
    whole, cluster = Part(np.column_stack([bounds[:-1], bounds[1:]]), offsets, corpus.tokens, topics), current_cluster()
    return RemoteParts(whole, workers, cluster) if cluster and whole.size > LIVE_TOKENS else LocalParts(whole, workers)


class LocalParts:
    def __init__(self, whole: Part, workers: int) -> None:
        self._whole, self._is_live = whole, whole.size <= LIVE_TOKENS
        self._batches = [
            batch.cut(1 if self._is_live else max(1, min(batch.size // TOKENS_PER_THREAD, workers)))
            for batch in whole.batches()
        ]
        self._moves = np.empty(2 * max(sum(part.size for part in parts) for parts in self._batches), np.uint32)
        self.threads = len(self._batches[0])

    def topics(self, to_change: bool = False) -> np.ndarray:
        """Each token's topic as of now."""
        return self._whole.topics

    def total(self, function: Callable[..., tuple[Any, ...]], argument: Any) -> tuple[Any, ...]:
        """Call a method of every part, and add up the tuples that it returns."""
        results = (run_all(lambda part: function(part, argument), parts) for parts in self._batches)
        return tuple(map(sum, zip(*(result for batch in results for result in batch), strict=True)))

    def add_counts(self, counts: np.ndarray, sizes: np.ndarray) -> None:
        tallies.count_words(self._whole.tokens, self._whole.topics, counts, sizes)

    def draw(self, against: Draw) -> int:
        """Redraw every token and bring the counts and sizes up to date. Return the bits of the likelihood."""
        counts, sizes, bits = against.counts.ravel(), against.sizes, 0
        stride = gibbs.PIECE if self._whole.size <= EXACT_TOKENS else gibbs.STRIDE
        if len(self._batches) > 1:
            against = against._replace(counts=pad(against.counts, np.int32), sizes=sizes.copy())

        def draw(task: tuple[Part, int]) -> tuple[np.ndarray, np.ndarray, int]:
            return task[0].draw(against, self._moves[2 * task[1] :], stride, self._is_live)

        for parts in self._batches:
            tasks = [(part, part.places.start - parts[0].places.start) for part in parts]
            for moves, growth, more_bits in run_all(draw, tasks):
                tallies.apply_moves(moves, counts)
                sizes += growth
                bits += more_bits
        return bits


class RemoteParts(LocalParts):
    """The parts go to the workers for the first draw and stay there. From then on only counts travel."""

    def __init__(self, whole: Part, workers: int, cluster: Cluster) -> None:
        super().__init__(whole, workers)
        self._cluster = cluster
        self._resident: Resident[Part] | None = None

    def topics(self, to_change: bool = False) -> np.ndarray:
        place, topics = 0, super().topics()
        for part in self._resident.fetch("topics") if self._resident else ():
            topics[place : (place := place + len(part))] = part
        if to_change:
            self._resident = None
        return topics

    def total(self, function: Callable[..., tuple[Any, ...]], argument: Any) -> tuple[Any, ...]:
        return self._resident.total(function, argument) if self._resident else super().total(function, argument)

    def add_counts(self, counts: np.ndarray, sizes: np.ndarray) -> None:
        if not self._resident:
            return super().add_counts(counts, sizes)
        more_counts, more_sizes = self.total(Part.count, counts.shape)
        counts += more_counts
        sizes += more_sizes
        return None

    def draw(self, against: Draw) -> int:
        if not self._resident:
            from lda_cli.core.dask_cluster import Resident

            threads, size = self._cluster.threads()[: self._whole.size // TOKENS_PER_THREAD], self._whole.size
            parts = self._whole.cut(len(threads) * -(-size // (len(threads) * TOKENS_PER_MESSAGE)))
            self._resident = Resident(self._cluster, threads, (part.alone() for part in parts))
        change, growth, bits = self.total(Part.changes, against)
        against.counts[:] += change
        against.sizes[:] += growth
        return bits
