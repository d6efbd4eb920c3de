"""Dated corpora for the dynamic models, and their held-out perplexity by the referee's method."""

import gzip
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks import referee
from benchmarks.harness import Bench

PARAGRAPH_WORDS = 100


@dataclass(frozen=True)
class Dated:
    """Tokens and years. Every tenth document is held out."""

    train: list[tuple[list[str], int]]
    test: list[tuple[list[str], int]]
    years_per_window: int

    @classmethod
    def load(cls, bench: Bench, name: str, years_per_window: int, every: int = 1) -> "Dated":
        """`every` thins the corpus to each nth document."""
        path = bench.work / f"{name}.dated.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(list(_READERS[name](bench))))
        rows = json.loads(path.read_text())[::every]
        kept = referee.usable_words([tokens for tokens, _ in rows])
        rows = [(usable, year) for tokens, year in rows if len(usable := [w for w in tokens if w in kept]) >= 2]
        train = [row for i, row in enumerate(rows) if i % 10]
        known = {word for tokens, _ in train for word in tokens}
        return cls(train, [([w for w in tokens if w in known], year) for tokens, year in rows[::10]], years_per_window)

    def windows(self, rows: list[tuple[list[str], int]]) -> np.ndarray:
        """Each row's window. They count from the first year, and none is empty."""
        return (np.array([year for _, year in rows]) - self.first_year) // self.years_per_window

    @property
    def first_year(self) -> int:
        return min(year for _, year in self.train)

    def perplexity(self, topic_word_in: Callable[[int], np.ndarray], words: list[str]) -> float:
        """Each held-out document is completed under the topics of its window."""
        index, windows, logs = {word: i for i, word in enumerate(words)}, self.windows(self.test), []
        for window in np.unique(windows):
            test = [self.test[row][0] for row in np.flatnonzero(windows == window)]
            logs.append(referee.completion(test, index, referee.normalised(topic_word_in(int(window)))))
        likelihood, tokens = np.sum(logs, axis=0)
        return float(np.exp(-likelihood / tokens))


def _rows(bench: Bench, name: str) -> list[dict[str, str]]:
    with gzip.open(bench.corpus(name), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _sotu(bench: Bench) -> Iterator[tuple[list[str], int]]:
    """The addresses have lost their line breaks, so a paragraph is whole sentences of about 100 words."""
    for row in _rows(bench, "sotu"):
        for text in _passages(row["text"]):
            yield referee.tokenize(text, "en"), int(row["time"][:4])


def _passages(text: str) -> Iterator[str]:
    words: list[str] = []
    for sentence in re.split(r"(?<=[.?!]) ", text):
        words += sentence.split()
        if len(words) >= PARAGRAPH_WORDS:
            yield " ".join(words)
            words = []
    yield " ".join(words)


def _watchers(bench: Bench) -> Iterator[tuple[list[str], int]]:
    """The referee has no Japanese, so every engine gets the tokens of `lda tokens`."""
    name = "ja_economy_watchers"
    lines = bench.lda("tokens", bench.corpus(name), memory=None, data__text_field="text").stdout.splitlines()
    return ((line.split(), int(row["time"][:4])) for line, row in zip(lines, _rows(bench, name), strict=True))


_READERS = {"sotu": _sotu, "ja_economy_watchers": _watchers}
