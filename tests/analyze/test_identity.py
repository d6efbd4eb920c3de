import numpy as np

from lda_cli.analyze.identity import identify
from lda_cli.core.corpus import Vocabulary
from lda_cli.core.topics import Topics
from tests.support import THEMES


def topics_of(themes, ids=None, seed=0, key=str):
    """Each topic is a theme's words, with noise and a word common to all, in a shuffled vocabulary."""
    rng = np.random.default_rng(seed)
    words = rng.permutation(["customer", *sorted({word for theme in themes for word in THEMES[theme]})]).tolist()
    counts = np.array([[rng.uniform(5, 20) if w in THEMES[theme] else 0.01 for w in words] for theme in themes])
    counts[:, words.index("customer")] = 40
    topic_word = (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)
    vocabulary = Vocabulary(words, [key(word) for word in words])
    return Topics("lda", ids or list(range(len(themes))), vocabulary, topic_word, np.ones(len(themes)))


EARLIER = topics_of(["food", "music", "travel"], [7, 2, 5])


def test_topics_are_matched_by_words_whatever_their_order():
    identity = identify(topics_of(["travel", "garden", "food"], seed=1), EARLIER, next_id=9)
    assert (identity.ids, identity.new_ids, identity.retired_ids) == ([5, 9, 7], [9], [2])


def test_an_id_goes_to_one_half_of_a_split_topic():
    identity = identify(topics_of(["food", "food", "music", "travel"], seed=1), EARLIER, next_id=9)
    assert sorted(identity.ids) == [2, 5, 7, 9]


def test_other_keys_for_the_same_words_change_nothing():
    assert identify(topics_of(["music", "food"], key=str.upper), EARLIER, next_id=9).ids == [2, 7]


def test_unrelated_topics_inherit_nothing():
    identity = identify(topics_of(["login", "garden"]), EARLIER, next_id=9)
    assert (identity.ids, identity.inherits) == ([9, 10], False)
