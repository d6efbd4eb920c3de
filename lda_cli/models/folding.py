"""Folding documents into fixed topics: the one E-step behind shares, scores and the variational passes."""

from dataclasses import dataclass

import numpy as np

from lda_cli.core.cluster import current_cluster, spread_blocks
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.models.kernels.estep import ONE_TOKEN, fit_documents
from lda_cli.models.kernels.lanes import LANES, aligned_zeros, pad

UNCOMPILED_WORK = 600  # tokens times vectors a row: about what Python does in the time that Numba takes to start
TOKENS_PER_THREAD = 5_000
_NO_COUNTS = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Folder:
    """Topics laid out for the kernel."""

    word_topic: np.ndarray
    alpha: np.ndarray
    k: int
    variational: bool = False
    iterations: int = 50
    tolerance: float = 2e-3

    @classmethod
    def of(cls, topic_word: np.ndarray, alpha: np.ndarray, **options: bool | int | float) -> "Folder":
        return cls(pad(topic_word.T), pad(alpha), len(alpha), **options)  # type: ignore[arg-type]

    def gamma(self, corpus: Corpus, expected: np.ndarray = _NO_COUNTS, compiled: bool = True) -> np.ndarray:
        """Alpha plus each document's expected tokens by topic."""
        gamma = np.empty((len(corpus), len(self.alpha)), np.float32)
        (fit_documents if compiled else fit_documents.plain)(
            corpus.offsets, corpus.tokens, self.word_topic.ravel(), self.alpha,
            self.variational, self.iterations, self.tolerance, gamma.ravel(), expected.ravel(),
        )  # fmt: skip
        return gamma[:, : self.k]

    def shares(self, corpus: Corpus) -> np.ndarray:
        """Rows sum to 1, or are zero for a document with no words."""
        work = (len(corpus.tokens) + 2 * len(corpus)) * len(self.alpha) // LANES
        gamma = self.gamma(corpus, compiled=work > UNCOMPILED_WORK or fit_documents.is_loaded)
        shares = gamma / gamma.sum(axis=1, keepdims=True)
        shares[corpus.lengths == 0] = 0
        return shares

    def expectations(self, corpus: Corpus, workers: int) -> tuple[np.ndarray, np.ndarray]:
        """Gamma, and the expected counts of topics by words."""

        def fold(part: Corpus) -> tuple[np.ndarray, np.ndarray]:
            expected = aligned_zeros(self.word_topic.shape, np.int64)
            return self.gamma(part, expected), expected

        affordable = 2**30 // (2 * self.word_topic.nbytes)  # each thread has its own counts
        cluster = current_cluster()
        threads = len(cluster.threads()) if cluster else workers
        parts = corpus.split(max(1, min(threads, affordable, len(corpus.tokens) // TOKENS_PER_THREAD)))
        gammas, (expected, *others) = zip(*(cluster.map if cluster else run_all)(fold, parts), strict=True)
        for other in others:
            expected += other
        return np.concatenate(gammas), np.multiply(expected[:, : self.k], 1 / ONE_TOKEN, dtype=np.float32).T

    def completion_log_likelihood(self, corpus: Corpus, workers: int) -> float:
        """Per token: shares are fitted on every other token of a document, and the rest are predicted."""

        def predict(part: Corpus) -> np.ndarray:
            document = np.repeat(np.arange(len(part)), part.lengths)
            hidden = (np.arange(len(document)) - part.offsets[document]) % 2 == 1
            seen = Corpus(
                part.tokens[~hidden], np.searchsorted(document[~hidden], np.arange(len(part) + 1)), part.vocabulary
            )
            gamma = self.gamma(seen)
            shares = gamma / gamma.sum(axis=1, keepdims=True)
            return (shares[document[hidden]] * self.word_topic[part.tokens[hidden], : self.k]).sum(axis=1)

        probabilities = np.concatenate(list(spread_blocks(predict, corpus, max(2**20 // self.k, 2**12), workers)))
        return float(np.log(np.maximum(probabilities, 1e-30), dtype=np.float64).mean()) if len(probabilities) else 0.0
