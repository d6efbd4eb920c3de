"""Which of today's topics are yesterday's, judged by their words."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from lda_cli.core.arrays import top_indices, unit_rows
from lda_cli.core.corpus import Corpus, Vocabulary
from lda_cli.core.topics import Topics

TELLING_WORDS = 50
SAME_TOPIC = 0.4  # cosine; topics of unrelated corpora stay below it
COMMON_WORDS = 100
SAME_SUBJECT = 0.45  # cosine; samples from one source score over 0.6, and from two under 0.3
CHANCE_MATCHES = 0.25  # the share of topics that unrelated corpora may have in common
REMEMBERED_WORDS, LEADING_WORDS = 10, 5
FITS_PER_MEMORY = 15

Memories = dict[str, list[list[str]]]  # a topic's most telling words at two moments, the older first


@dataclass(frozen=True)
class Identity:
    ids: list[int]  # of the new topics, in their order
    new_ids: list[int]
    retired_ids: list[int]

    @property
    def inherits(self) -> bool:
        return len(self.new_ids) < len(self.ids)


def resembles(earlier: Topics, corpus: Corpus) -> bool:
    """Whether the corpus is about what the model was trained on, so that the model is a good place to start."""
    return _same_subject(earlier, corpus.word_counts(), corpus.vocabulary)


def identify(topics: Topics, earlier: Topics, next_id: int, memories: Memories) -> Identity:
    """Pair topics one to one, the most alike first. The rest get ids from `next_id` on, or are retired."""
    alike, now = similarity(topics, earlier), _telling_words(topics)[0][:, :REMEMBERED_WORDS].tolist()
    index = {word: place for place, word in enumerate(topics.vocabulary.words)}
    once = [[index.get(word, -1) for word in older] for older, _ in memories.values()]
    rows, columns = np.nonzero(alike >= SAME_TOPIC)
    inherited: dict[int, int] = {}
    for pair in np.argsort(-alike[rows, columns], kind="stable"):
        row, earlier_id = int(rows[pair]), earlier.ids[columns[pair]]
        is_free = row not in inherited and earlier_id not in inherited.values()
        if is_free and _is_still_itself(once[columns[pair]], now[row], topics.topic_word[row]):
            inherited[row] = earlier_id
    few = len(inherited) <= CHANCE_MATCHES * min(len(topics), len(earlier))
    if few and not _same_subject(earlier, _frequencies(topics), topics.vocabulary):
        inherited = {}
    unused = count(next_id)
    ids = [inherited[row] if row in inherited else next(unused) for row in range(len(topics))]
    return Identity(ids, [i for i in ids if i >= next_id], sorted(set(earlier.ids) - set(ids)))


def remember(topics: Topics, given_names: dict[int, str], memories: Memories, fits: int) -> Memories:
    """What these topics were 15 to 30 fits ago, in their order. A new name or number of topics starts that afresh."""
    remembered = {}
    for topic_id, telling in zip(topics.ids, _telling_words(topics)[0], strict=True):
        words = [topics.vocabulary.words[word] for word in telling[:REMEMBERED_WORDS]]
        key = f"{topic_id} of {len(topics)}: {given_names.get(topic_id, '')}"
        older, newer = memories.get(key, [words, words])
        remembered[key] = [older, newer] if fits % FITS_PER_MEMORY else [newer, words]
    return remembered


def _is_still_itself(once: list[int], now: list[int], probabilities: np.ndarray) -> bool:
    """A theme that arrives little by little can take a topic over, though each night is like the last."""
    led, leads = once[:LEADING_WORDS], now[:LEADING_WORDS]
    # Where many words weigh about the same, their order is chance.
    still_heavy = probabilities[[word for word in led if word >= 0]].sum() >= probabilities[leads].sum() / 2
    return bool(still_heavy or {*led} & {*now} or {*leads} & {*once})


def similarity(topics: Topics, earlier: Topics) -> np.ndarray:
    """New topics by earlier ones: the cosine of their telling words, from 0 to 1."""
    words, weights = _telling_words(topics)
    positions = _positions(topics.vocabulary, earlier.vocabulary)[words]
    alike = np.zeros((len(topics), len(earlier)))
    for column, (earlier_words, earlier_weights) in enumerate(zip(*_telling_words(earlier), strict=True)):
        by_word = np.zeros(len(earlier.vocabulary) + 1)  # the last place, -1, is for words that are new
        by_word[earlier_words] = earlier_weights
        alike[:, column] = (weights * by_word[positions]).sum(axis=1)
    return alike


def _telling_words(topics: Topics) -> tuple[np.ndarray, np.ndarray]:
    """Each topic's words that are both likely in it and rare in the others, with weights of unit length."""
    everywhere = topics.topic_word.sum(axis=0, dtype=np.float64) + 1e-30
    words, weights = [], []
    for row in topics.topic_word:
        telling = np.sqrt(row * np.sqrt(row / everywhere))
        words.append(top_indices(telling, TELLING_WORDS))
        weights.append(unit_rows(telling[words[-1]]))
    return np.array(words), np.array(weights)


def _same_subject(earlier: Topics, frequencies: np.ndarray, vocabulary: Vocabulary) -> bool:
    before = np.append(_commonest(_frequencies(earlier)), 0)[_positions(vocabulary, earlier.vocabulary)]
    return bool((_commonest(frequencies) * before).sum() >= SAME_SUBJECT)


def _commonest(frequencies: np.ndarray) -> np.ndarray:
    """A vector of unit length over the commonest words alone: a small sample gets the rare ones wrong."""
    words, weights = top_indices(frequencies, COMMON_WORDS), np.zeros(len(frequencies))
    weights[words] = np.sqrt(frequencies[words] / frequencies[words].sum())
    return weights


def _frequencies(topics: Topics) -> np.ndarray:
    return np.einsum("t,tw->w", topics.sizes, topics.topic_word)


def _positions(vocabulary: Vocabulary, earlier: Vocabulary) -> np.ndarray:
    """By key, else by the shown word: a change from stems to lemmas alters the keys but not the topics."""
    by_key = vocabulary.positions_in(earlier)
    by_word = Vocabulary(vocabulary.words, vocabulary.words).positions_in(Vocabulary(earlier.words, earlier.words))
    return np.where((by_key >= 0) | np.isin(by_word, by_key), by_key, by_word)
