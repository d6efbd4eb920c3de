"""Latent semantic analysis: a topic is an axis of the documents' TF-IDF vectors, with words on both its sides."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lda_cli.core.corpus import Corpus
from lda_cli.core.errors import InputError
from lda_cli.core.stopwatch import Stopwatch
from lda_cli.core.topics import Fit, Topics
from lda_cli.core.wording import Phrase
from lda_cli.models import reasons
from lda_cli.models.contract import Job, Kind, Series
from lda_cli.models.tfidf import inverse_frequencies, principal_axes, tfidf

DECOMPOSED_TOKENS = 8_000_000  # a larger corpus is sampled
NOISE = 1e-10  # squared coordinates that sum to less are rounding errors


@dataclass(frozen=True)
class Space:
    idf: np.ndarray
    word_axis: np.ndarray  # words by axes
    singular_values: np.ndarray

    @classmethod
    def fit(cls, corpus: Corpus, k: int, seed: int) -> "Space":
        """With k axes, or as many as the corpus has."""
        idf = inverse_frequencies(corpus)
        values, axes = principal_axes(tfidf(corpus.sample(DECOMPOSED_TOKENS, seed), idf), k, seed)
        return cls(idf, np.ascontiguousarray(axes.T), values)

    def coordinates(self, corpus: Corpus) -> np.ndarray:
        """Documents by axes."""
        return tfidf(corpus, self.idf) @ self.word_axis

    def shares(self, corpus: Corpus) -> np.ndarray:
        """A document whose words lie on no axis has none."""
        squares = self.coordinates(corpus) ** 2
        sums = squares.sum(axis=1, keepdims=True)
        return np.divide(squares, sums, out=np.zeros_like(squares), where=sums > NOISE)

    def to_topics(self, corpus: Corpus, k: int) -> Topics:
        """The first k axes. Their squared weights sum to 1, and stand where other kinds have probabilities."""
        axes, values = np.ascontiguousarray(self.word_axis[:, :k].T), self.singular_values[:k]
        sizes = values**2 * (len(corpus.tokens) / (values**2).sum())
        parameters = {"signed_weights": axes, "idf": self.idf, "singular_values": values}
        return Topics("lsa", list(range(len(axes))), corpus.vocabulary, axes**2, sizes, parameters)


class Lsa(Kind):
    has_perplexity = False
    sweep_note = Phrase(
        "LSA gives words no probabilities, so it has no perplexity. "
        "It is judged by how much of unseen documents' TF-IDF vectors its axes capture.",
        "LSA 不给出词的概率，因此没有困惑度；评判依据是各轴能解释未见文档 TF-IDF 向量的多少。",
    )
    why_no_update = "new documents turn every axis"

    def fit(self, job: Job, k: int, earlier: Topics | None) -> Fit:
        """The decomposition has one answer, so an earlier model is of no use."""
        importlib.import_module("scipy.sparse.linalg")  # before the clock starts
        watch = Stopwatch()
        topics = Space.fit(job.corpus, k, job.model.random_state).to_topics(job.corpus, k)
        if len(topics) < k:
            raise InputError(
                f"LSA finds only {len(topics)} independent axes in these documents, not {k}. "
                "Lower -k or model.n_topics, or give more text."
            )
        return Fit(topics, [], reasons.DECOMPOSED, watch.seconds)

    def reader(self, topics: Topics) -> Space:
        stored = topics.parameters
        return Space(stored["idf"], np.ascontiguousarray(stored["signed_weights"].T), stored["singular_values"])

    def series(self, job: Job) -> Series:
        spaces: dict[int, Space] = {}

        def fit_each(ks: list[int]) -> Iterator[Topics]:
            if max(ks) > max(spaces, default=0):
                spaces[max(ks)] = Space.fit(job.corpus, max(ks), job.model.random_state)
            return (spaces[max(spaces)].to_topics(job.corpus, k) for k in ks)

        return fit_each

    def one_topic(self, job: Job) -> Topics:
        return next(self.series(job)([1]))

    def held_out_loss(self, topics: Topics, corpus: Corpus, workers: int) -> float:
        """LSA gives words no probabilities. This falls as the axes capture more of the documents' vectors."""
        captured = (self.reader(topics).coordinates(corpus) ** 2).sum(dtype=np.float64) / len(corpus)
        return -float(np.log(max(captured, NOISE)))


KIND = Lsa()
