"""The search over k."""

import math

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.core.sweep import Sweep, SweepPoint
from lda_cli.core.topics import Topics
from lda_cli.evaluate import elbow
from lda_cli.evaluate.diagnostics import TOKENS_PER_TOPIC
from lda_cli.models.coherence import TOP_WORDS, diversity, npmi
from lda_cli.models.contract import Job, kind_named
from lda_cli.settings.schema import Settings

SAMPLE_TOKENS = 1_000_000
SAMPLE_DOCUMENTS = 400  # however long they are; enough for the largest extension
HELD_OUT_SHARE = 0.15
FEWEST_DOCUMENTS = 30
DOCUMENTS_PER_TOPIC = 5  # `auto` tries no k that leaves fewer
LARGEST_EXTENSION = 64
REFINEMENT_POINTS = 10


class _Scores:
    """Fits and scores each k once, on one split of the documents."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        seed, self._workers = settings.model.random_state, settings.runtime.worker_count
        corpus = corpus.sample(max(SAMPLE_TOKENS, SAMPLE_DOCUMENTS * len(corpus.tokens) // len(corpus)), seed)
        order = np.random.default_rng(seed).permutation(len(corpus))
        held_out = int(HELD_OUT_SHARE * len(corpus)) if len(corpus) >= FEWEST_DOCUMENTS else 0
        self.train, self.test = corpus.take(np.sort(order[held_out:])), corpus.take(np.sort(order[:held_out]))
        self.can_test = bool((self.test.lengths > 1).any())
        job, self._kind = Job(self.train, settings), kind_named(settings.model.kind)
        self._fit_each = self._kind.series(job)
        self.points: dict[int, SweepPoint] = {}
        self.curve: elbow.Curve = {1: self._loss(self._kind.one_topic(job))}

    def add(self, ks: set[int]) -> bool:
        """Score those that are new, and say whether any was."""
        new = sorted(k for k in ks if k not in self.points and k <= len(self.train))
        with progress("Trying numbers of topics", len(new)) as advance:
            for topics in self._fit_each(new) if new else ():
                k, tops = len(topics), np.array([top_indices(row, TOP_WORDS) for row in topics.topic_word])
                self.curve[k] = self._loss(topics)
                perplexity = math.exp(self.curve[k]) if self.can_test and self._kind.has_perplexity else None
                coherence = float(npmi(self.train, tops, self._workers).mean())
                self.points[k] = SweepPoint(k, perplexity, coherence, diversity(tops))
                log.debug("%s", self.points[k])
                advance(1)
        return bool(new)

    def _loss(self, topics: Topics) -> float:
        return self._kind.held_out_loss(topics, self.test, self._workers) if self.can_test else 0.0

    def result(self, k: int, rule: str) -> Sweep:
        loss = "perplexity" if self._kind.has_perplexity else "loss"
        reason = f"{_REASONS[rule].format(k=k, loss=loss)} {self._kind.sweep_note.en}".strip()
        return Sweep([self.points[k] for k in sorted(self.points)], k, rule, reason)  # type: ignore[arg-type]


_REASONS = {
    "elbow": "Held-out {loss} (lower is better) falls until k={k} and gains little after it: that is the elbow.",
    "minimum": "Held-out {loss} (lower is better) is lowest at k={k}; more topics predict worse.",
    "no_elbow": "The curve has no elbow: held-out {loss} (lower is better) keeps falling as topics are added. "
    "k={k} has most of the gain; choose more topics for finer detail, or fewer for an overview.",
    "too_little_text": "There is too little text to hold any out, so k={k} follows from the number of documents.",
    "kept": "k={k} is kept from the last run: no other number is clearly better.",
}


def sweep(corpus: Corpus, settings: Settings, last_k: int | None = None) -> Sweep:
    """Score the grid and choose a k. Under `n_topics: auto`, also extend the grid and refine it around the elbow."""
    scores, grid = _Scores(corpus, settings), set(settings.sweep.k_values)
    automatic = settings.model.n_topics == "auto"
    most = max(2, min(len(scores.train) // DOCUMENTS_PER_TOPIC, len(corpus.tokens) // TOKENS_PER_TOPIC))
    if not scores.can_test:
        k = min(max(2, round(math.sqrt(len(corpus) / 2))), len(corpus), max(grid))
        scores.add({k} if automatic else {k, *grid})
        return scores.result(k, "too_little_text")

    # A few dozen documents leave too little of the grid to show an elbow.
    affordable = {k for k in (grid if most > REFINEMENT_POINTS else range(2, most + 1)) if k <= most}
    scores.add((affordable or {2, most}) | {last_k or min(*grid, most)} if automatic else grid)
    if len(scores.curve) < 2:
        scores.add({2})
    if automatic:
        largest = max(scores.points)
        if largest < min(most, LARGEST_EXTENSION) and elbow.keeps_falling(scores.curve):
            scores.add({round(k) for k in np.geomspace(largest, min(most, LARGEST_EXTENSION), 5)})
        while scores.add(_around_elbow(scores.curve)):
            pass
    k, rule = elbow.choose(scores.curve, max(grid))
    if last_k and last_k in scores.points and last_k != k:
        is_better = rule != "no_elbow" and elbow.is_clearly_better(scores.curve, k, last_k, len(scores.test.tokens))
        if not is_better:
            return scores.result(last_k, "kept")
    return scores.result(k, rule)


def _around_elbow(curve: elbow.Curve) -> set[int]:
    """The k between an elbow's neighbours; in a wide gap, some of them."""
    if (k := elbow.elbow(curve)) is None:
        return set()
    below, above = max(other for other in curve if other < k), min(other for other in curve if other > k)
    return {round(between) for between in np.linspace(below, above, REFINEMENT_POINTS + 2)} - {1}
