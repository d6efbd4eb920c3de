import numpy as np
import pytest

from lda_cli.analyze.review.decisions import Decision, Decisions
from lda_cli.core.corpus import Vocabulary
from lda_cli.core.errors import InputError
from lda_cli.core.topics import OTHER, Topics

WORDS = ["a", "b", "c", "d"]
MODEL = Topics("lda", [7, 2, 11, 4], Vocabulary(WORDS, WORDS), np.eye(4, dtype=np.float32), np.array([10, 30, 5, 5.0]))


def test_a_merge_adds_counts_and_leaves_other_ids_alone():
    reviewed = Decisions({7: Decision(name="Kept name", merge_into=2)}).apply(MODEL)
    assert reviewed.ids == [2, 11, 4]
    assert reviewed.names == {2: "Kept name"}
    np.testing.assert_allclose(reviewed.topic_word[0], [0.25, 0.75, 0, 0])
    np.testing.assert_allclose(reviewed.fold(np.array([[0.1, 0.2, 0.3, 0.4]])), [[0.3, 0.3, 0.4]])


def test_set_aside_topics_become_other_with_what_was_merged_into_them():
    reviewed = Decisions({2: Decision(set_aside=True), 4: Decision(merge_into=2)}).apply(MODEL)
    assert reviewed.ids == [7, 11, OTHER]
    assert reviewed.members[OTHER] == [2, 4]


def test_any_decisions_keep_shares_whole():
    rng = np.random.default_rng(0)
    for _ in range(200):
        targets = [None, 99, *MODEL.ids]
        topics = {i: Decision(merge_into=targets[rng.integers(6)], set_aside=rng.random() < 0.2) for i in MODEL.ids}
        reviewed = Decisions(topics).apply(MODEL)
        assert sorted(i for group in reviewed.members.values() for i in group) == sorted(MODEL.ids)
        np.testing.assert_allclose(reviewed.fold(rng.dirichlet(np.ones(4), 3)).sum(axis=1), 1)
        np.testing.assert_allclose(reviewed.topic_word.sum(axis=1), 1, rtol=1e-6)


@pytest.mark.parametrize("name", ["no", "007", "null", "a: b # c", "退款：到账慢", "=1+1", "[x]", "“quoted”", "😀 ok"])
def test_the_file_round_trips(tmp_path, name):
    decisions = Decisions({3: Decision(name, 0, True, {"relevance": 2.5}, name)}, ["00e12345"])
    decisions.save(tmp_path / "decisions.yaml")
    assert Decisions.load(tmp_path / "decisions.yaml") == decisions


def test_an_absent_or_emptied_file_holds_nothing(tmp_path):
    assert Decisions.load(tmp_path / "d.yaml") == Decisions()
    (tmp_path / "d.yaml").write_text("# all gone\ntopics:\n")
    assert Decisions.load(tmp_path / "d.yaml") == Decisions()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("topics:\n  3:\n    nam: x", "nam"),
        ("topics:\n  three:\n    name: x", "three"),
        ("topics:\n  3:\n    merge_into: billing", "billing"),
        ("topics:\n  3:\n    set_aside: perhaps", "perhaps"),
        ("topics:\n  3:\n    scores: {relevance: nan}", "1 to 5"),
        ("topics:\n  3: Billing", "topic 3"),
        ("topics: [3]", "topics"),
        ("topics: {3", "line 1"),
    ],
)
def test_a_mistaken_edit_is_named(tmp_path, text, cause):
    (tmp_path / "d.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"d\.yaml.*{cause}"):
        Decisions.load(tmp_path / "d.yaml")
