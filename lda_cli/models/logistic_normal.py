"""Learning the mean and covariance of the logarithms of documents' shares, by stochastic EM.

A Gaussian approximation to each document's posterior would be quicker, but on short texts it shrinks the covariance
towards nothing. So the logarithms are drawn, for a sample of the documents.
"""

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.models.kernels.mixtures import draw_topics

START_VARIANCE = 8.0
SAMPLE_TOKENS, SAMPLE_DOCUMENTS, SAMPLE_CELLS = 250_000, 8_000, 2**20
LARGEST_LOG = 60


def centred(values: np.ndarray) -> np.ndarray:
    """Adding one number to all of a document's logarithms changes no share, so only their differences count."""
    return values - values.mean(axis=0)


def precision_of(covariance: np.ndarray) -> np.ndarray:
    """The covariance is that of centred logarithms. Giving their common level some variance makes it invertible."""
    return np.linalg.inv(covariance + START_VARIANCE / len(covariance))


def sample_of(corpus: Corpus, k: int, seed: int) -> Corpus:
    documents = min(SAMPLE_DOCUMENTS, SAMPLE_CELLS // k)
    enough = max(SAMPLE_TOKENS, 50 * k * len(corpus.tokens) // len(corpus))
    return corpus.sample(min(enough, documents * len(corpus.tokens) // len(corpus)), seed)


class LogisticNormal:
    """`shares` (documents by topics) are where the draws start."""

    def __init__(self, corpus: Corpus, shares: np.ndarray, seed: int) -> None:
        self._corpus, self._lengths, self._random = corpus, corpus.lengths, np.random.default_rng(seed)
        self._logs = np.ascontiguousarray(centred(np.log(shares.T + 1e-6, dtype=np.float64)))
        self._unrelated = START_VARIANCE * centred(np.eye(len(self._logs)))
        self._mean, self._covariance = self._logs.mean(axis=1), self._unrelated

    def learn(self, topic_word: np.ndarray, rounds: int) -> dict[str, np.ndarray]:
        """Return the mean and covariance, averaged over the later half of the rounds."""
        word_topic, corpus = np.ascontiguousarray(topic_word.T), self._corpus
        k, n = self._logs.shape
        kept, totals = rounds // 2, {"mean": np.zeros(k), "covariance": np.zeros((k, k))}
        for left in range(rounds, 0, -1):
            sizes = np.exp(self._logs - self._logs.max(axis=0)).astype(np.float32)
            uniforms = self._random.random(len(corpus.tokens), np.float32)
            self._redraw(draw_topics(corpus.offsets, corpus.tokens, word_topic, sizes, uniforms))
            logs = centred(self._logs)
            self._mean = logs.mean(axis=1)
            logs -= self._mean[:, None]
            # A few imagined documents with unrelated topics steady a small corpus.
            self._covariance = (logs @ logs.T + (k + 2) * self._unrelated) / (n + k + 2)
            if left <= kept:
                totals["mean"] += self._mean / kept
                totals["covariance"] += self._covariance / kept
        return totals

    def _redraw(self, counts: np.ndarray) -> None:
        """One Metropolis step for each topic of each document, given its tokens by topic."""
        logs, precision = self._logs, precision_of(self._covariance)
        noise, bars = self._random.standard_normal(logs.shape), -self._random.standard_exponential(logs.shape)
        whole = np.exp(logs).sum(axis=0)
        for topic, (old, count, row) in enumerate(zip(logs, counts, precision, strict=True)):
            centre = old - (row @ logs - row @ self._mean) / row[topic]
            # A topic that a document lacks is bounded by little but the prior, and can take long strides.
            new = np.minimum(
                old + noise[topic] * 2 / np.sqrt(row[topic] + count * (1 - count / self._lengths)), LARGEST_LOG
            )
            rest = np.maximum(whole - np.exp(old), 1e-12 * whole)
            changed = rest + np.exp(new)
            gain = count * (new - old) - self._lengths * np.log(changed / whole)
            gain -= row[topic] / 2 * (new - old) * (new + old - 2 * centre)
            taken = gain > bars[topic]
            logs[topic], whole = np.where(taken, new, old), np.where(taken, changed, whole)
