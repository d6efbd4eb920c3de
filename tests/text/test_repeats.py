"""Repeats, canned texts and boilerplate."""

import random

import numpy as np
import pytest

from lda_cli.text.vocabulary import repeats
from tests.support import planted_texts
from tests.text.samples import FILLER, shown, tickets

DISCLAIMER = (
    "This transmission is confidential and intended solely for the named addressee. Unauthorised disclosure, copying "
    "or distribution is strictly prohibited. Opinions expressed are the author's, and the firm accepts no liability."
)


def trained_words(prepared):
    return {word for row in prepared.training_rows for word in shown(prepared, row)}


def test_repeats_train_once_and_keep_their_rows(prepare):
    texts = ["Order 12 is late!", "order 9876 is LATE", "", "My order is late", "Order 12 is late!", "123"]
    prepared = prepare(texts)
    assert prepared.training_rows.tolist() == [0, 3]
    assert prepared.corpus.lengths.tolist() == [2, 2, 0, 2, 2, 0]
    assert (prepared.summary["repeats"], prepared.summary["empty"]) == (2, 2)
    assert prepare(texts, text={"drop_repeats": False}).training_rows.tolist() == [0, 1, 3, 4]


def test_first_occurrences_in_parts(monkeypatch):
    monkeypatch.setattr(repeats, "_ROWS_AT_ONCE", 100)
    digests = np.random.default_rng(0).integers(0, 400, 1000).astype(np.uint64)
    expected = [digest not in digests[:row] for row, digest in enumerate(digests)]
    assert repeats.first_occurrences(digests).tolist() == expected


def test_a_canned_text_trains_once_yet_has_words(prepare):
    prepared = prepare(tickets() + ["此用户没有填写评论。"] * 900)
    assert prepared.training_rows[-1] == 400
    assert shown(prepared, 1299) == ["用户", "填写", "评论"]


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
@pytest.mark.parametrize(
    "pattern",
    [
        "{} " + DISCLAIMER,
        DISCLAIMER + "\n{}",
        "{}\nZenith Helpdesk Team",
        "{} Zenith Helpdesk. Proudly independent since 1990!",
        "Caution: external sender. Never click suspicious hyperlinks or unexpected attachments from strangers. {}",
        "Summary: {}",
        "{} 本邮件含有保密信息，仅限指定收件人阅读。",
    ],
)
def test_boilerplate_is_left_out(prepare, pattern, share):
    rng, clean = random.Random(0), tickets()
    prepared = prepare([pattern.format(text) if rng.random() < share else text for text in clean])
    assert trained_words(prepared) == trained_words(prepare(clean))


def test_a_signature_of_one_language_goes_from_a_mixed_file(prepare):
    prepared = prepare([f"{text} Zenith Helpdesk." for text in tickets(200)] + planted_texts(600, language="zh"))
    assert not {"zenith", "zenith_helpdesk"} & trained_words(prepared)


def test_form_labels_go_though_their_answers_depend_on_them(prepare):
    rng = random.Random(0)
    form = "Appearance: {}\nNoise level: {}"
    forms = [form.format(" ".join(rng.sample(FILLER[:9], 2)), " ".join(rng.sample(FILLER[9:20], 2))) for _ in range(99)]
    words = trained_words(prepare(tickets() + forms))
    assert FILLER[0] in words
    assert not {"appearance", "noise", "noise_level"} & words


def test_a_row_of_nothing_but_boilerplate_still_has_words(prepare):
    texts = [f"{text} {DISCLAIMER}" for text in tickets()] + [f"Hi {name}. {DISCLAIMER}" for name in FILLER[-30:]]
    prepared = prepare(texts, dictionary={"min_df": 4})
    assert prepared.summary["empty"] == 0
    assert "confidential" in shown(prepared, len(texts) - 1)
    assert "confidential" not in trained_words(prepared)


@pytest.mark.parametrize("pattern", ["{complaint} {details}", "{details} {complaint}", "{complaint} {any}"])
def test_a_complaint_that_many_word_alike_stays(prepare, pattern):
    rng = random.Random(0)
    details = ["steam", "lid", "handle", "smoke", "boil", "plug", "spout", "burn", "fuse", "sparks"]
    complaints = [
        pattern.format(complaint="My kettle is leaking.", details=" ".join(rng.sample(details, 4)) + ".", any=other)
        for other in tickets(100, seed=1)
    ]
    prepared = prepare(tickets() + complaints)
    assert prepared.summary["boilerplate_sentences"] == 0
    assert sum("kettle" in shown(prepared, row) for row in prepared.training_rows) > 90


def test_texts_built_from_stock_sentences_lose_only_their_signature(prepare):
    rng = random.Random(0)
    themes = [[" ".join(rng.sample(FILLER[t * 30 : t * 30 + 30], 5)) + "." for _ in range(12)] for t in range(4)]
    texts = [" ".join(rng.sample(rng.choice(themes), 3)) + " Zenith Helpdesk." for _ in range(600)]
    prepared = prepare(texts, phrases={"enabled": False})
    assert prepared.summary["boilerplate_sentences"] == 1
    assert set(prepared.corpus.lengths) == {15}
