"""The words and topics behind each class."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from lda_cli.classify.classifier import SOME_STANCE, Stage
from lda_cli.classify.examples import openings
from lda_cli.classify.features import RUN_TOPICS, Blocks, Features
from lda_cli.core.arrays import top_indices
from lda_cli.core.printable import one_line

WORDS, TOPICS = 10, 3
_CANDIDATES = 1000


class Signs:
    def __init__(self, features: Features, blocks: Blocks, run_names: list[str]) -> None:
        """Topics are those of the output folder's model, else of the classifier's own model of middle grain."""
        self._features = features
        self._topics: dict[int, dict[str, Any]] = {}  # by column
        if models := features.extractors.topics:
            name = RUN_TOPICS if RUN_TOPICS in models else list(models)[len(models) // 2]
            first = sum(blocks[before].shape[1] for before in list(blocks)[: list(blocks).index(name)])
            topics, is_run = models[name], name == RUN_TOPICS
            for row, weights in enumerate(topics.topic_word):
                words = [topics.vocabulary.words[word] for word in top_indices(weights, 5)]
                self._topics[first + row] = {
                    "topic_id": topics.ids[row] if is_run else None,
                    "name": (is_run and run_names[row]) or " ".join(words[:3]),
                    "top_words": words,
                }

    def of(
        self, stages: list[Stage], texts: list[str], rows: sparse.csr_array, classes: np.ndarray
    ) -> Iterator[tuple[int, dict[str, Any]]]:
        """A word is judged as a text of its own, and a topic by what it adds to the class's texts."""
        words, counts = self._common_words(texts)
        alone = self._features(words or [""])[: len(words)]
        for stage in stages:
            leanings = (stage.scores(alone) - stage.bias) * np.log1p(counts)[:, None]
            is_topic = np.isin(stage.columns, list(self._topics))
            columns = stage.columns[is_topic]
            for place, found in enumerate(stage.classes.tolist()):
                if found == SOME_STANCE:
                    continue
                own = (leanings.argmax(axis=1) == place) * leanings[:, place]
                usual = rows[classes == found][:, columns].mean(axis=0) if len(columns) else np.zeros(0)
                added = np.maximum(usual, 0) * stage.weights[is_topic, place]
                topics = [self._topics[columns[i]] for i in _best(added, TOPICS)]
                yield found, {"words": [words[i] for i in _best(own, WORDS)], "topics": topics}

    def _common_words(self, texts: list[str]) -> tuple[list[str], np.ndarray]:
        """With the number of texts that hold each. Stopwords too, but no word that nearly all texts hold."""
        texts = openings(texts)
        cut = self._features.extractors.tokenizer.cut(texts)
        held = np.unique(np.searchsorted(cut.page.bounds, cut.pieces.starts) << 32 | cut.pieces.ids).astype(np.int32)
        counts: Counter[str] = Counter()
        for word, count in zip(cut.pieces.words, np.bincount(held, minlength=len(cut.pieces.words)), strict=True):
            is_number = not any(map(str.isalpha, word)) or sum(map(str.isdigit, word)) >= 4  # of an order or a phone
            if count <= 0.9 * len(texts) and not is_number:
                counts[one_line(word).lower()] += int(count)
        common = dict(counts.most_common(_CANDIDATES))
        return list(common), np.array(list(common.values()))


def _best(values: np.ndarray, count: int) -> list[int]:
    return [i for i in np.argsort(-values, kind="stable")[:count].tolist() if values[i] > 0.1 * values.max() > 0]
