"""The E-steps of the kinds that differ from plain LDA."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Self

import numpy as np

from lda_cli.core.compiled import Kernel
from lda_cli.core.corpus import Corpus
from lda_cli.core.threads import run_all
from lda_cli.core.topics import Topics
from lda_cli.models.folding import TOKENS_PER_THREAD, UNCOMPILED_WORK, Folder
from lda_cli.models.kernels.estep import ONE_TOKEN
from lda_cli.models.kernels.lanes import LANES, aligned_zeros, pad
from lda_cli.models.kernels.mixtures import fit_mixtures
from lda_cli.models.logistic_normal import precision_of

NOTHING = np.zeros(0, np.int64)
NO_ALPHA = 1e-9  # only keeps shares out of the range where arithmetic is slow


@dataclass(frozen=True)
class Explainer(Folder):
    """Topics laid out for another kernel than LDA's."""

    kernel: ClassVar[Kernel]

    @abstractmethod
    def arguments(self) -> tuple[object, ...]:
        """What the kernel takes between `word_topic` and `shares`."""

    def explain(self, corpus: Corpus, shares: np.ndarray, expected: np.ndarray = NOTHING) -> np.ndarray:
        """Run the kernel, and return each document's log-likelihood."""
        work = (len(corpus.tokens) + 2 * len(corpus)) * len(self.alpha) // LANES
        run = self.kernel if work > UNCOMPILED_WORK or len(expected) or self.kernel.is_loaded else self.kernel.plain
        likelihoods, flat = np.zeros(len(corpus)), self.word_topic.ravel()
        run(corpus.offsets, corpus.tokens, flat, *self.arguments(), shares.ravel(), expected.ravel(), likelihoods)
        return likelihoods

    def no_shares(self, corpus: Corpus) -> np.ndarray:
        return np.zeros((len(corpus), len(self.alpha)), np.float32)

    def gamma(self, corpus: Corpus, *_: object, **__: object) -> np.ndarray:
        shares = self.no_shares(corpus)
        self.explain(corpus, shares)
        return shares[:, : self.k] + np.float32(1e-20)

    def expect(self, corpus: Corpus, workers: int, shares: np.ndarray | None = None) -> tuple[np.ndarray, float]:
        """Expected counts of topics by words, and the log-likelihood per token. Given `shares` move on in place."""
        affordable = 2**30 // (2 * self.word_topic.nbytes + 1)  # each thread has its own counts
        parts = corpus.split(max(1, min(workers, affordable, len(corpus.tokens) // TOKENS_PER_THREAD)))
        starts = np.cumsum([0, *map(len, parts)])

        def explain_part(number: int) -> tuple[np.ndarray, int]:
            expected, likelihood = aligned_zeros(self.word_topic.shape, np.int64), 0
            for first, block in parts[number].blocks():
                held = self.no_shares(block) if shares is None else shares[starts[number] + first :][: len(block)]
                likelihood += int((self.explain(block, held, expected) * 2**16).astype(np.int64).sum())
            return expected, likelihood

        (expected, *others), likelihoods = zip(*run_all(explain_part, range(len(parts))), strict=True)
        for other in others:
            expected += other
        counts = np.multiply(expected[:, : self.k], 1 / ONE_TOKEN, dtype=np.float32).T
        return counts, sum(likelihoods) / 2**16 / max(1, len(corpus.tokens))


@dataclass(frozen=True)
class Mixtures(Explainer):
    """Each document mixes the topics in shares of its own."""

    kernel = fit_mixtures
    word_weights: np.ndarray = field(kw_only=True)
    mean: np.ndarray = field(kw_only=True)
    precision: np.ndarray = field(kw_only=True)

    @classmethod
    def over(cls, topics: Topics, alpha: np.ndarray | float = NO_ALPHA) -> Self:
        """With the word weights and the logistic-normal prior that the topics have, if any."""
        stored, k = topics.parameters, len(topics)
        precision = precision_of(stored["covariance"]) if "covariance" in stored else np.zeros((0, k))
        return cls(
            pad(topics.topic_word.T),
            pad(np.broadcast_to(alpha, k)),
            k,
            word_weights=stored.get("word_weights", np.ones(len(topics.vocabulary), np.float32)),
            mean=stored.get("mean", np.zeros(0)),
            precision=pad(precision),
        )

    def arguments(self) -> tuple[object, ...]:
        return self.alpha, self.word_weights, self.mean, self.precision.ravel(), self.iterations, self.tolerance
