import numpy as np
import pytest
from pydantic import ValidationError

from lda_cli.core.errors import InputError
from lda_cli.settings.schema import Settings
from lda_cli.text.vocabulary import dictionary
from tests.text.samples import shown, tickets


def test_five_sentences_keep_the_words_that_link_them(prepare):
    prepared = prepare(
        [
            "I like to eat broccoli and bananas.",
            "I ate a banana and spinach smoothie for breakfast.",
            "Chinchillas and kittens are cute.",
            "My sister adopted a kitten yesterday.",
            "Look at this cute hamster munching on a piece of broccoli.",
        ]
    )
    assert set(prepared.corpus.vocabulary.words[:4]) == {"broccoli", "banana", "kitten", "cute"}
    assert len(prepared.training_rows) == 5


def test_words_are_shown_as_most_often_written_commonest_first(prepare):
    prepared = prepare(["delivery late", "Delivery deliveries", "late box"])
    assert prepared.corpus.vocabulary.words == ["delivery", "late", "box"]
    assert prepared.corpus.vocabulary.keys[0] == "deliveri"
    assert prepared.document_frequency.tolist() == [2, 2, 1]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({"min_df": 2}, "apple pear plum"),
        ({"min_df": 0.75}, "apple pear"),
        ({"max_df": 2}, "plum fig"),
        ({"max_df": 0.75}, "pear plum fig"),
        ({"max_df": 1.0}, "apple pear plum fig"),
        ({"max_df": 1}, "fig"),
        ({"max_features": 2}, "apple pear"),
    ],
)
def test_limits(prepare, limits, expected):
    prepared = prepare(["apple pear plum fig", "apple pear plum", "apple pear", "apple"], dictionary=limits)
    assert prepared.corpus.vocabulary.words == expected.split()


def test_automatic_limits_drop_the_rare_and_the_ubiquitous(prepare):
    prepared = prepare([f"ticket {text}" for text in tickets()] + ["ticket zebra"])
    assert not {"ticket", "zebra"} & set(prepared.corpus.vocabulary.words)
    assert prepared.summary["too_common_words"] == ["ticket"]


@pytest.mark.parametrize("limit", [-1, 1.5, "some", True])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(ValidationError, match="min_df"):
        Settings(dictionary={"min_df": limit})


@pytest.mark.parametrize(
    ("texts", "limits", "message"),
    [(["the 12", "", "!"], {}, "No words are left"), (["送"], {}, "No words"), (["apple"], {"min_df": 2}, "min_df")],
)
def test_nothing_left_is_an_input_error(prepare, texts, limits, message):
    with pytest.raises(InputError, match=message):
        prepare(texts, dictionary=limits)


def test_pretokenized_text_is_taken_as_given(prepare):
    texts = ["The <b> 12 a_b the", "The <b> 12 a_b the", "", "送"]
    prepared = prepare(texts, text={"pretokenized": True}, dictionary={"max_features": 1})
    assert [shown(prepared, row) for row in range(4)] == [text.split() for text in texts]
    assert prepared.training_rows.tolist() == [0, 1, 3]


def test_the_tally_is_exact_however_often_it_merges(monkeypatch):
    monkeypatch.setattr(dictionary, "_MERGE_AT", 10)
    hashes = np.random.default_rng(0).integers(0, 50, (30, 8)).astype(np.uint64)
    tally = dictionary.Tally()
    for part in hashes:
        tally.add(part, np.ones((8, 3)))
    distinct, counts = np.unique(hashes, return_counts=True)
    assert (tally.totals()[0].tolist(), tally.totals()[1][:, 0].tolist()) == (distinct.tolist(), counts.tolist())
