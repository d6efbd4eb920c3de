"""Each topic judged from several sides, and the classic ways in which a model fails.

Raw scores depend on the corpus: good topics on titles have a lower NPMI than poor ones on articles. So each test
compares a topic with what its own corpus allows.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lda_cli.core.arrays import top_indices
from lda_cli.core.corpus import Corpus
from lda_cli.models.coherence import npmi

Weakness = Literal[
    "empty", "duplicate", "general", "incoherent", "loose", "shared", "bland", "narrow", "small", "close", "contrast"
]
SERIOUS: frozenset[Weakness] = frozenset({"empty", "duplicate", "general", "incoherent"})

COMMON_WORDS = 300
COMMON_SHARE = 0.04  # of documents
TELLS_LITTLE = 0.12
TOKENS_PER_TOPIC = 100  # fewer are too little text


@dataclass(frozen=True)
class Measures:
    """One topic."""

    coherence: float  # NPMI
    above_chance: float  # the same, less that of words drawn from different topics
    above_median: float  # the same, less that of the median topic
    exclusivity: float
    generality: float  # the part of its top words that are common to all topics' documents
    word_share: float
    main_count: int
    spread: float
    overlap: float
    corpus_distance: float


def coherence(corpus: Corpus, top_words: np.ndarray) -> tuple[np.ndarray, float]:
    """Each topic's NPMI, and the mean for lists that take the same words from different topics."""
    k, n = top_words.shape
    mixed = top_words[(np.arange(min(k, 20))[:, None] + np.arange(n)) % k, np.arange(n)]
    scores = npmi(corpus, np.concatenate([top_words, mixed]))
    return scores[:k], float(scores[k:].mean())


def general_words(corpus: Corpus, main_topics: np.ndarray, k: int) -> np.ndarray:
    """Ids of frequent words that say next to nothing of a document's main topic, commonest first."""
    common = top_indices(corpus.word_counts(), COMMON_WORDS)
    places = np.full(len(corpus.vocabulary), len(common), np.int32)
    places[common] = np.arange(len(common))
    rows, columns = np.repeat(np.arange(len(corpus)), corpus.lengths), places[corpus.tokens]
    holds = np.zeros((len(corpus), len(common) + 1), bool)
    holds[rows, columns] = True
    widespread = np.count_nonzero(holds[:, :-1], axis=0) >= max(COMMON_SHARE * len(corpus), 10)
    counts = np.bincount(main_topics[rows] * holds.shape[1] + columns, minlength=k * holds.shape[1]).reshape(k, -1)

    expected = np.maximum(counts.sum(axis=1) / max(counts.sum(), 1), 1e-12)
    observed = np.maximum(counts[:, :-1] / np.maximum(counts[:, :-1].sum(axis=0), 1), 1e-12)
    told = (observed * np.log(observed / expected[:, None])).sum(axis=0)
    # No word tells much of a long document on many subjects, so the more telling words set the scale.
    scale = min(-(expected * np.log(expected)).sum(), 2 * np.sort(told)[len(told) * 3 // 4])
    return common[widespread & (told < TELLS_LITTLE * scale - 1e-6)]


def weaknesses(topic: Measures, k: int, documents: int) -> list[Weakness]:
    if topic.main_count == 0 or topic.word_share * k < 0.01:
        return ["empty"]
    compared = k > 1
    tests: dict[Weakness, bool] = {
        "duplicate": topic.overlap > 0.65,
        "general": compared and topic.generality >= 0.5,
        "incoherent": compared and topic.above_chance < 0.03 and topic.coherence < -0.5,
        "loose": compared and (topic.above_chance < 0.03 or topic.above_median < -0.5) and topic.coherence < 0.05,
        "shared": compared and topic.exclusivity < min(1.5 * topic.word_share, (1 + topic.word_share) / 2 - 0.05),
        "bland": compared and topic.corpus_distance < 0.5 * _farthest(topic.word_share),
        "small": topic.main_count < min(10, documents / k / 4),
        "narrow": topic.spread < min(20, documents / k / 10),
        "close": topic.overlap > 0.5,
    }
    milder: dict[Weakness, Weakness] = {
        "loose": "incoherent",
        "close": "duplicate",
        "narrow": "small",
        "bland": "general",
    }
    return [name for name, found in tests.items() if found and not (name in milder and tests[milder[name]])]


def axis_weaknesses(found: list[Weakness], is_contrast: bool) -> list[Weakness]:
    """For LSA, whose axes are at right angles however many words they share, and so are never duplicates."""
    kept: list[Weakness] = [weakness for weakness in found if weakness not in ("duplicate", "close", "shared", "bland")]
    return [*kept, "contrast"] if is_contrast else kept


def _farthest(share: float) -> float:
    """The distance from the corpus of a topic that is this share of it and has no word in common with the rest."""
    shared = (1 + share) * np.log2(1 + share) - share * np.log2(max(share, 1e-12))
    return float(np.sqrt(max(1 - shared / 2, 0)))


def shares_are_uniform(mean_main_share: float, k: int) -> bool:
    return k > 1 and mean_main_share < min(1 / k + (1 - 1 / k) / 4, 3 / k)


def too_little_text(documents: int, tokens: int, k: int) -> bool:
    return documents < max(50, 10 * k) or tokens < TOKENS_PER_TOPIC * k
