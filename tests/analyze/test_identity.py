from dataclasses import replace

import numpy as np

from lda_cli.analyze.identity import identify, remember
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
MEMORIES = remember(EARLIER, {}, {}, 1)


def test_topics_are_matched_by_words_whatever_their_order():
    identity = identify(topics_of(["travel", "garden", "food"], seed=1), EARLIER, 9, MEMORIES)
    assert (identity.ids, identity.new_ids, identity.retired_ids) == ([5, 9, 7], [9], [2])


def test_an_id_goes_to_one_half_of_a_split_topic():
    identity = identify(topics_of(["food", "food", "music", "travel"], seed=1), EARLIER, 9, MEMORIES)
    assert sorted(identity.ids) == [2, 5, 7, 9]


def test_other_keys_for_the_same_words_change_nothing():
    assert identify(topics_of(["music", "food"], key=str.upper), EARLIER, 9, MEMORIES).ids == [2, 7]


def test_unrelated_topics_inherit_nothing():
    identity = identify(topics_of(["login", "garden"]), EARLIER, 9, MEMORIES)
    assert (identity.ids, identity.inherits) == ([9, 10], False)


def ids_while_sliding(words_a_night, nights, named_on=None):
    """The ids of a topic whose words are replaced a few at a time, beside one that stays."""
    words = [f"w{n}" for n in range(400)]
    earlier, ids, memories, seen = None, [0, 1], {}, []
    for night in range(nights):
        counts, first = np.full((2, len(words)), 1e-6, np.float32), int(words_a_night * night)
        counts[0, first : first + 20] = 0.05
        counts[1, -50:] = np.random.default_rng(night).uniform(0.018, 0.022, 50)  # so flat that its order is chance
        topics = Topics("lda", ids, Vocabulary(words, words), counts, np.ones(2))
        if earlier:
            memories = remember(earlier, {0: "Named"} if named_on and night > named_on else {}, memories, night)
            ids = identify(topics, earlier, max(ids) + 1, memories).ids
        earlier = replace(topics, ids=ids)
        seen.append(ids)
    assert {steady for _, steady in seen} == {1}
    return [sliding for sliding, _ in seen]


def test_a_topic_taken_over_little_by_little_gets_a_new_id():
    assert ids_while_sliding(1, 12) == [0] * 10 + [2] * 2


def test_a_topic_is_judged_by_what_it_was_when_it_was_named():
    assert ids_while_sliding(1, 19, named_on=8) == [0] * 18 + [2]


def test_a_topic_that_changes_over_many_months_keeps_its_id():
    assert set(ids_while_sliding(0.3, 150)) == {0}
