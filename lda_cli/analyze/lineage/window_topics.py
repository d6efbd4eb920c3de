"""Fitting each time window on its own."""

from __future__ import annotations

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.log import log, quietly
from lda_cli.core.progress import progress
from lda_cli.core.topics import Topics
from lda_cli.core.trends import Trends
from lda_cli.evaluate.sweep import sweep
from lda_cli.models.fit import fit
from lda_cli.models.shares import share_blocks
from lda_cli.settings.model import ModelSettings, SweepSettings
from lda_cli.settings.schema import Settings

MOST_WINDOWS = 240
WINDOW_TOKENS = 1_000_000  # a larger window is sampled
SWEEP_TOKENS, SWEEP_DOCUMENTS = 50_000, 500  # its number of topics is chosen on whichever is more
KEPT_WORDS = 300
MOST_TOPICS, DOCUMENTS_PER_TOPIC = 40, 10  # for the sweep
AS_GOOD, LUCK = 1.015, 3  # times the best perplexity; and more, over the documents, since few give a noisy one
CLEARLY_BETTER = 1.07
FEWEST_DOCUMENTS, LEAST_LEAD = 3, 0.15  # that a theme leads: in all, and of those that its share amounts to


@dataclass(frozen=True)
class WindowTopics:
    """Topics of any number of windows, by window and largest first. Each is cut to its heaviest words."""

    windows: np.ndarray  # positions in Trends.windows
    shares: np.ndarray
    words: np.ndarray  # topics by KEPT_WORDS: word ids
    weights: np.ndarray  # their probabilities; 0 where a window has fewer words

    def __len__(self) -> int:
        return len(self.windows)

    def dense(self, rows: np.ndarray, vocabulary: int) -> np.ndarray:
        topic_word = np.zeros((len(rows), vocabulary), np.float32)
        np.add.at(topic_word, (np.arange(len(rows))[:, None], self.words[rows]), self.weights[rows])
        return topic_word

    def by_window(self) -> list[np.ndarray]:
        return [np.flatnonzero(self.windows == window) for window in np.unique(self.windows)]

    @classmethod
    def of(cls, window: int, shares: np.ndarray, topic_word: np.ndarray, word_ids: np.ndarray) -> WindowTopics:
        order = top_indices(shares, len(shares))
        words, weights = np.zeros((len(order), KEPT_WORDS), np.int32), np.zeros((len(order), KEPT_WORDS), np.float32)
        for place, row in enumerate(order):
            best = top_indices(topic_word[row], KEPT_WORDS)
            words[place, : len(best)], weights[place, : len(best)] = word_ids[best], topic_word[row, best]
        return cls(np.full(len(order), window), shares[order], words, weights)

    @classmethod
    def joined(cls, parts: list[WindowTopics]) -> WindowTopics:
        parts = parts or [cls.of(0, np.zeros(0), np.zeros((0, 0)), np.zeros(0))]
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def save(self, folder: Path) -> None:
        np.savez(folder / "topics.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> WindowTopics:
        with np.load(folder / "topics.npz") as arrays:
            return cls(**arrays)


def windows_to_fit(trends: Trends) -> list[int]:
    usable = [place for place, window in enumerate(trends.windows) if window.documents and not window.thin]
    return usable[-MOST_WINDOWS:] if len(usable) > 1 else []


def window_settings(settings: Settings) -> Settings:
    """Of the run's own model settings only the seed carries over: the rest were chosen for the whole corpus."""
    kind = (
        settings.lineage.kind if settings.lineage.kind != "auto" else "btm" if settings.model.kind == "btm" else "lda"
    )
    model = ModelSettings(kind=kind, n_topics=settings.lineage.n_topics, random_state=settings.model.random_state)
    if kind == "lda":  # the sampler's topics are enough to link, and the passes would import gensim
        model = model.model_copy(update={"max_iter": 0})
    return settings.model_copy(update={"model": model})


def fit_windows(run: RunData, trends: Trends) -> WindowTopics:
    settings, chosen = window_settings(run.settings), windows_to_fit(trends)
    times, parts = run.documents.times(), []
    assert times is not None
    log.info("Fitting %d windows, each on its own.", len(chosen))
    with progress("Fitting windows", len(chosen)) as advance, quietly():
        for place in chosen:
            start, end = np.datetime64(trends.windows[place].start), np.datetime64(trends.windows[place].end)
            corpus, word_ids = _window_corpus(run, np.flatnonzero((times >= start) & (times <= end)))
            topics = fit(corpus, _topic_count(corpus, settings, len(run.topics.model)), settings).topics
            shares = topics.sizes / topics.sizes.sum()
            kept = _are_themes(topics, shares, corpus)
            parts.append(WindowTopics.of(place, shares[kept], topics.topic_word[kept], word_ids))
            advance(1)
    return WindowTopics.joined(parts)


def _window_corpus(run: RunData, rows: np.ndarray) -> tuple[Corpus, np.ndarray]:
    """A window's documents in a vocabulary of its own, and the run's ids of those words."""
    random = np.random.default_rng(run.settings.model.random_state)
    lengths = run.corpus.offsets[rows + 1] - run.corpus.offsets[rows]
    rows = rows[lengths > 0]
    if (count := max(1, len(rows) * WINDOW_TOKENS // int(lengths.sum()))) < len(rows):
        rows = np.sort(random.choice(rows, count, replace=False))
    corpus = run.corpus.take(rows)
    if run.settings.text.drop_repeats and not run.settings.text.pretokenized:
        # The run's training rows will not do: they lack a text in every window but its first.
        codes = random.integers(0, 2**63, len(corpus.vocabulary), np.uint64)
        bags = np.add.reduceat(codes[corpus.tokens], corpus.offsets[:-1])
        corpus = corpus.take(np.sort(np.unique(bags, return_index=True)[1]))
    word_ids, tokens = np.unique(corpus.tokens, return_inverse=True)
    words, keys = ([names[word] for word in word_ids] for names in (corpus.vocabulary.words, corpus.vocabulary.keys))
    return Corpus(tokens.astype(np.int32), corpus.offsets, Vocabulary(words, keys)), word_ids


def _topic_count(corpus: Corpus, settings: Settings, run_k: int) -> int:
    """Too many topics would cut one theme in two, and too few would join two: both would pass for history.

    So take the fewest that predict as well as any number up to the run's own, or up to an elbow that is clearly better.
    """
    if settings.model.n_topics != "auto":
        return min(settings.model.n_topics, len(corpus))
    room = max(2, min(MOST_TOPICS, len(corpus) // DOCUMENTS_PER_TOPIC))
    run_k, most = min(run_k, room), min(max(run_k, 12), room)
    grid = SweepSettings(k_values=sorted({run_k, *(round(k) for k in np.geomspace(2, most, 6))}))
    enough_tokens = max(SWEEP_TOKENS, SWEEP_DOCUMENTS * len(corpus.tokens) // len(corpus))
    corpus = corpus.sample(enough_tokens, settings.model.random_state)
    swept = sweep(corpus, settings.model_copy(update={"sweep": grid}))
    scores = {point.k: point.perplexity for point in swept.points if point.perplexity}
    within = {k: score for k, score in scores.items() if k <= run_k}
    beyond = within and swept.rule != "no_elbow" and CLEARLY_BETTER * scores[swept.chosen_k] < min(within.values())
    scores = {k: score for k, score in scores.items() if k <= swept.chosen_k} if beyond else within
    enough = (AS_GOOD + LUCK / len(corpus)) * min(scores.values(), default=0)
    return min((k for k in scores if scores[k] <= enough), default=swept.chosen_k)


def _are_themes(topics: Topics, shares: np.ndarray, corpus: Corpus) -> np.ndarray:
    """Leftovers and topics of everyday words lead hardly any document. They come and go from one fit to the next."""
    blocks = share_blocks(topics, corpus, 1)
    led = np.sum([np.bincount(block.argmax(axis=1), minlength=len(topics)) for block in blocks], axis=0)
    return (led >= np.maximum(FEWEST_DOCUMENTS, LEAST_LEAD * shares * len(corpus))) | (led == led.max())
