"""The two sides of an LSA axis. The rest of the analysis sees only its squared weights."""

import numpy as np

from lda_cli.analyze.names import name_topics
from lda_cli.analyze.run_data import RunData
from lda_cli.core.wording import Phrase

VERSUS = " ↔ "
TWO_SIDED = 0.25  # the part of the top words' squared weight that lies on the lighter side

GUIDE = Phrase(
    "These topics are LSA axes: words marked − pull the opposite way, and a document on either side counts. "
    "Shares, the map and similarity use squared weights.",
    "这些主题是 LSA 的坐标轴：标有 − 的词方向相反，位于任一侧的文档都计入该主题。占比、地图和相似度按权重的平方计算。",
)


def is_signed(run: RunData) -> bool:
    return "signed_weights" in run.topics.model.parameters


def shown_weights(run: RunData, row: int, word_ids: np.ndarray) -> np.ndarray:
    """Probabilities, or signed weights. In a merged topic, a word has the sign of the part where it weighs most."""
    topics, weights = run.topics, run.topics.topic_word[row, word_ids]
    if not is_signed(run):
        return weights
    members = np.flatnonzero(topics.destinations == row)
    parts = topics.model.parameters["signed_weights"][np.ix_(members, word_ids)]
    heaviest = (parts**2 * topics.model.sizes[members, None]).argmax(axis=0)
    return np.copysign(np.sqrt(weights), parts[heaviest, np.arange(len(word_ids))])


def positive_first(run: RunData, row: int, word_ids: np.ndarray) -> np.ndarray:
    return word_ids[np.argsort(shown_weights(run, row, word_ids) < 0, kind="stable")]


def name_axes(run: RunData, top_words: dict[int, np.ndarray], reserved: set[str]) -> dict[int, str]:
    """From each row's top words: the positive side and, for a contrast, the negative side after it."""
    positive, negative = {}, {}
    for row, word_ids in top_words.items():
        topic_id, weights = run.topics.ids[row], shown_weights(run, row, word_ids)
        positive[topic_id] = list(map(run.word, word_ids[weights >= min(0, weights.max())]))
        negative[topic_id] = list(map(run.word, opposite_words(run, row, word_ids)[:2]))
    earlier = {topic_id: name.partition(VERSUS)[0] for topic_id, name in run.earlier_names.items()}
    names = name_topics(positive, earlier, reserved)
    for topic_id, words in negative.items():
        if words:
            names[topic_id] += VERSUS + name_topics({topic_id: words}, {}, set())[topic_id]
    return names


def opposite_words(run: RunData, row: int, top_words: np.ndarray) -> np.ndarray:
    """The negative ones among a topic's top words, if they weigh enough to make it a contrast."""
    weights = shown_weights(run, row, top_words)
    is_contrast = (weights[weights < 0] ** 2).sum() >= TWO_SIDED * (weights**2).sum()
    return top_words[(weights < 0) & is_contrast]
