import random
from itertools import pairwise

import pytest

from lda_cli.settings.schema import Settings
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.tokens import Tokens
from lda_cli.text.vocabulary.phrases import join_phrases, learn_phrases
from lda_cli.text.wordlists import read_rules
from tests.support import planted_texts
from tests.text.samples import FILLER, shown, tickets


@pytest.mark.parametrize(("min_count", "threshold"), [(5, 10), (2, 3), (10, 1)])
def test_the_same_phrases_as_gensim(min_count, threshold):
    from gensim.models.phrases import Phrases

    rng = random.Random(min_count)
    chunks = [[word] for word in FILLER[:300]] + [rng.sample(FILLER[:60], rng.choice([2, 3])) for _ in range(30)]
    sentences = [[word for chunk in rng.choices(chunks, k=8) for word in chunk] for _ in range(1500)]
    rules = read_rules(Settings(text={"word_forms": "none"}))
    words = Tokens.merged([Tokenizer(rules)([" ".join(sentence) for sentence in sentences]).tokens])
    joined, places = join_phrases(words, learn_phrases(words, min_count, threshold))

    expected = sentences
    for _ in range(2):
        model = Phrases(expected, min_count=min_count, threshold=threshold)
        frozen = model.freeze()
        # Leave out what this product never joins: four words, and a word with itself.
        pairs = {pair for sentence in expected for pair in pairwise(sentence)}
        frozen.phrasegrams = {
            phrase: score
            for first, second in pairs
            for phrase, score in [model.score_candidate(first, second, [])]
            if phrase and first != second and phrase.count("_") < 3
        }
        expected = [frozen[sentence] for sentence in expected]
    sizes = [token.count("_") + 1 for sentence in expected for token in sentence]
    assert {2, 3} <= set(sizes)
    assert (places[1:] - places[:-1]).tolist() == sizes
    assert joined.lengths.tolist() == [len(sentence) for sentence in expected]


def with_openings(openings, texts=None):
    texts = texts or tickets()
    return [f"{opening}, {text}" for opening, text in zip(openings, texts, strict=False)] + texts[len(openings) :]


def test_phrases_are_shown_in_their_commonest_real_form(prepare):
    prepared = prepare(with_openings(["Gift vouchers"] * 20 + ["gift voucher"] * 9 + ["New York City"] * 25))
    assert [shown(prepared, row)[0] for row in (0, 25, 40)] == ["gift_vouchers", "gift_vouchers", "new_york_city"]


def test_no_phrase_spans_punctuation_or_a_stopword(prepare):
    prepared = prepare(with_openings(["salt and pepper"] * 25 + ["gold, silver"] * 25))
    assert shown(prepared, 0)[:2] + shown(prepared, 30)[:2] == ["salt", "pepper", "gold", "silver"]


def test_a_phrase_may_span_of_and_is_shown_as_most_people_wrote_it(prepare):
    openings = ["proof of purchase"] * 20 + ["proof purchase"] * 5 + ["bank holiday"] * 20 + ["bank of holidays"] * 5
    prepared = prepare(with_openings([*openings, "proof, of purchase", "proof of the purchase"]))
    first_words = [shown(prepared, row)[0] for row in (0, 22, 30, 47)]
    assert first_words == ["proof_of_purchase", "proof_of_purchase", "bank_holiday", "bank_holiday"]
    assert "proof_of_purchase" not in shown(prepared, 50) + shown(prepared, 51)


def test_chinese_phrases_have_nothing_between_and_fragments_are_completed(prepare):
    prepared = prepare(with_openings(["恒温效果"] * 25 + ["送餐员"] * 25 + ["送"] * 25))
    assert [shown(prepared, row)[0] for row in (0, 30)] == ["恒温效果", "送餐员"]
    assert "送" not in prepared.corpus.vocabulary.words


def test_phrases_can_be_turned_off(prepare):
    assert shown(prepare(with_openings(["new york"] * 25), phrases={"enabled": False}), 0)[:2] == ["new", "york"]


def test_phrases_and_forms_hold_steady_until_the_settings_change(prepare):
    first = prepare(with_openings(["new york"] * 25 + ["zebras"] * 9 + ["zebra"] * 6))
    texts = with_openings(["new york"] * 9 + ["zebras"] * 7 + ["zebra"] * 8)

    def openings(prepared):
        return shown(prepared, 0)[0], shown(prepared, 10)[0]

    assert openings(prepare(texts)) == ("new", "zebra")
    assert openings(prepare(texts, earlier=first)) == ("new_york", "zebras")
    assert openings(prepare(texts, earlier=first, phrases={"threshold": 11})) == ("new", "zebra")


def test_words_in_random_order_make_no_phrases(prepare):
    assert prepare(planted_texts(1000)).summary["phrases"] == 0
