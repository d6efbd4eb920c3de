"""Setting two models side by side over the words of both."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lda_cli.analyze import geometry, identity
from lda_cli.core.arrays import top_indices
from lda_cli.core.comparison import ComparedTopic, Comparison, Match, Measure, Side
from lda_cli.core.corpus import Vocabulary
from lda_cli.core.topics import Topics
from lda_cli.core.wording import Language, Phrase

SHOWN_WORDS = 6
OWN_WORDS = 20
CLEARLY_MORE = 1.5  # times as likely in one topic as in the other
DOUBLE_PRECISION_CELLS = 2**24

_TOPICS = Phrase(
    "{a} of the {all_a} topics of A, and {b} of the {all_b} of B, have a counterpart in the other model.",
    "A 的 {all_a} 个主题中有 {a} 个、B 的 {all_b} 个主题中有 {b} 个在另一模型中有对应主题。",
)
_WORDS = Phrase(
    "They share {shared:,} words, of {a:,} in A and {b:,} in B.",
    "A 有 {a:,} 个词，B 有 {b:,} 个词，其中 {shared:,} 个相同。",
)


@dataclass(frozen=True)
class NamedModel:
    label: str
    topics: Topics  # after review
    names: dict[int, str]
    top_words: dict[int, list[str]]


def compare(
    a: NamedModel, b: NamedModel, measure: Measure, language: Language, hide: Callable[[str], str]
) -> Comparison:
    words, first, second = _over_all_words(a.topics, b.topics)
    between = geometry.cross_distances(first, second, measure)
    alike = identity.similarity(a.topics, b.topics) >= identity.SAME_TOPIC

    def best(scores: np.ndarray, count: int = SHOWN_WORDS) -> list[str]:
        return [hide(words[word]) for word in top_indices(scores, count) if scores[word] > 0]

    def match(row: int, column: int, nearest_for: Literal["both", "a", "b"]) -> Match:
        p, q = first[row], second[column]
        return Match(
            a.topics.ids[row],
            b.topics.ids[column],
            round(float(between[row, column]), 6),
            nearest_for,
            bool(alike[row, column]),
            best(np.minimum(p, q) * (_is_notable(p) & _is_notable(q))),
            best((p - q) * (_is_notable(p) & (p > CLEARLY_MORE * q))),
            best((q - p) * (_is_notable(q) & (q > CLEARLY_MORE * p))),
        )

    def side(model: NamedModel, order: list[int], topic_word: np.ndarray, own: np.ndarray) -> Side:
        topics = model.topics
        shares = topics.sizes / topics.sizes.sum()
        described = [
            ComparedTopic(i, hide(model.names[i]), round(float(shares[row]), 6), list(map(hide, model.top_words[i])))
            for row in order
            for i in [topics.ids[row]]
        ]
        return Side(
            model.label, topics.kind, len(topics.vocabulary), described, best(shares @ topic_word * own, OWN_WORDS)
        )

    from_a = set(enumerate(between.argmin(axis=1).tolist()))
    from_b = {(row, column) for column, row in enumerate(between.argmin(axis=0).tolist())}
    pairs = sorted(from_a | from_b, key=lambda pair: (between[pair], pair))
    matches = [
        match(row, column, "b" if (row, column) not in from_a else "both" if (row, column) in from_b else "a")
        for row, column in pairs
    ]
    # In the order of their matches, so that these run down the heatmap's diagonal.
    ranked = sorted(pairs, key=lambda pair: pair not in from_a & from_b)
    rows, columns = (list(dict.fromkeys(places)) for places in zip(*ranked, strict=True))

    sizes = len(a.topics.vocabulary), len(b.topics.vocabulary)
    in_a, in_b = np.asarray(first.any(axis=0)), np.asarray(second.any(axis=0))
    shared = int(np.count_nonzero(in_a & in_b))
    found = [match for match in matches if match.alike]
    counts = {"a": len({match.a for match in found}), "b": len({match.b for match in found})}
    return Comparison(
        language,
        measure,
        side(a, rows, first, ~in_b),
        side(b, columns, second, ~in_a),
        shared,
        matches,
        between[np.ix_(rows, columns)].round(6).tolist(),
        [
            _TOPICS(language, **counts, all_a=len(rows), all_b=len(columns)),
            _WORDS(language, shared=shared, a=sizes[0], b=sizes[1]),
        ],
    )


def _over_all_words(a: Topics, b: Topics) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words of both models, and the topics of each as distributions over them.

    Words with one key are one word. So are those that are shown alike, or a model of stems and one of plain words
    would differ in "sales" both ways.
    """
    from scipy import sparse

    words = a.vocabulary.words + b.vocabulary.words
    shown = Vocabulary(b.vocabulary.words, b.vocabulary.words), Vocabulary(a.vocabulary.words, a.vocabulary.words)
    in_a = np.array([b.vocabulary.positions_in(a.vocabulary), shown[0].positions_in(shown[1])])
    ends = in_a[in_a >= 0], len(a.vocabulary) + np.nonzero(in_a >= 0)[1]
    count, places = sparse.csgraph.connected_components(
        sparse.coo_array((np.ones(len(ends[0])), ends), [len(words)] * 2)
    )
    both = np.zeros((len(a) + len(b), count), float if (len(a) + len(b)) * count <= DOUBLE_PRECISION_CELLS else "f4")
    for side, topics, own in zip(np.split(both, [len(a)]), (a, b), np.split(places, [len(a.vocabulary)]), strict=True):
        for row, weights in enumerate(topics.topic_word):
            side[row] = np.bincount(own, weights, count) / weights.sum(dtype=np.float64)
    return [words[word] for word in np.unique(places, return_index=True)[1]], both[: len(a)], both[len(a) :]


def _is_notable(topic: np.ndarray) -> np.ndarray:
    """The prior gives every word some weight, which says nothing."""
    return topic >= topic.max() / 50
