import numpy as np
import pytest

from lda_cli.analyze.excerpts import excerpt
from lda_cli.analyze.findings import analyse
from lda_cli.analyze.review.decisions import Decision, Decisions
from lda_cli.core.findings import Changes
from lda_cli.core.topics import OTHER
from tests.analyze.made_run import IDS, made_run, planted, planted_run
from tests.support import FOUR_THEMES, THEMES


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return planted_run(tmp_path_factory.mktemp("run"))


@pytest.fixture(scope="module")
def findings(run):
    return analyse(run)


def test_each_topic_keeps_its_id_words_and_examples(findings):
    for topic in findings.topics:
        theme = THEMES[FOUR_THEMES[IDS.index(topic.id)]]
        assert {word.word for word in topic.top_words} <= set(theme)
        assert set(topic.name.split(" / ")) <= set(theme)
        assert (topic.docs_count, topic.main_count, topic.health.level) == (100, 100, "good")
        assert topic.examples
        for example in topic.examples:
            assert int(example.id[1:]) % 4 == IDS.index(topic.id)
            assert {example.text[start:end] for start, end in example.highlights} <= set(theme)
    assert not findings.diagnoses
    assert not findings.suggested_stopwords


def test_counts_and_shares_match_the_dense_matrix(tmp_path):
    texts, _ = planted(300)
    texts[5] = ""
    shares = np.random.default_rng(0).dirichlet([0.5, 0.1, 1, 0.2], 300)
    result = analyse(made_run(tmp_path, texts, shares))
    shares = np.delete(shares, 5, axis=0)
    assert [topic.id for topic in result.topics] == [2, 0, 3, 1]
    for topic in result.topics:
        assert topic.docs_count == np.count_nonzero(shares[:, topic.id] > 0.05)
        assert topic.share == pytest.approx(shares[:, topic.id].mean(), abs=0.002)
    assert (result.totals.documents, result.totals.unassigned) == (300, 1)


def test_a_word_that_is_everywhere_heads_no_topic_and_is_suggested(tmp_path):
    texts, shares = planted()
    texts = [f"{text} customer customer customer brand" for text in texts]
    result = analyse(made_run(tmp_path, texts, shares, settings={"text": {"keep_terms": ["Brand"]}}))
    assert all(topic.frequent_words[0].word == "customer" != topic.top_words[0].word for topic in result.topics)
    assert all("customer" not in [word.word for word in topic.exclusive_words] for topic in result.topics)
    assert result.suggested_stopwords == ["customer"]


def test_the_slider_finds_the_best_words_at_every_value(tmp_path):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in rng.zipf(1.2, 60) * (row % 3 + 1) % 300) for row in range(300)]
    run = made_run(tmp_path, texts, np.eye(3)[np.arange(300) % 3] * 0.7 + 0.1)
    result = analyse(run)
    lexicon, overall = result.lexicon, run.topics.sizes @ run.topics.topic_word / run.topics.sizes.sum()
    np.testing.assert_allclose(lexicon.shares.sum(axis=0), 1, rtol=1e-4)
    for position, topic in enumerate(result.topics):
        candidates = lexicon.candidates[position]
        for blend in (0, 0.3, 0.6, 1):
            everywhere = np.log(run.topics.topic_word[topic.id]) - (1 - blend) * np.log(overall)
            offered = np.log(lexicon.weights[position, candidates]) - (1 - blend) * np.log(lexicon.overall[candidates])
            np.testing.assert_allclose(np.sort(offered)[-20:], np.sort(everywhere)[-20:], atol=0.05)


def test_copies_give_one_example(tmp_path):
    texts, shares = planted(800)
    texts[:600:4] = ["parcel courier delivery tracking warehouse driver parcel courier"] * 150
    topic = next(topic for topic in analyse(made_run(tmp_path, texts, shares)).topics if topic.id == 0)
    assert len({example.text for example in topic.examples}) == len(topic.examples) == 5


def test_masking_comes_before_cutting(run):
    for secret in ("4111 1111 1111 1111", "long.name&#64;example.com", "138\u200b0013<b>8000</b>"):
        for place in [*range(255, 285), *range(1480, 1505), *range(1775, 1802)]:
            padding = "x " * (place // 2 - 10) + "y" * (place % 2) + ". parcel courier van "
            text, _ = excerpt(run, f"{padding}{secret} end" + " z" * 300, {0, 1, 2, 3})
            assert not any(part in text for part in ("11", "long", "@", "13", "80")), text
            assert text.count("[") == text.count("]")


def test_an_excerpt_is_the_relevant_part_without_markup(run):
    wanted = {run.topics.vocabulary.words.index(word) for word in ("parcel", "courier")}
    text, marks = excerpt(
        run, "Hello there. " * 60 + "<p>My&nbsp;parcel\x1b met a courier </p>" + " and so on" * 90, wanted
    )
    assert "My parcel met a courier" in text
    assert text[0] == text[-1] == "…"
    assert [text[start:end] for start, end in marks] == ["parcel", "courier"]


def test_decisions_reach_the_findings(tmp_path):
    decisions = Decisions({7: Decision(name="Parcels"), 2: Decision(merge_into=7), 11: Decision(set_aside=True)})
    result = analyse(planted_run(tmp_path, decisions=decisions, settings={"report": {"language": "zh"}}))
    assert [(t.id, t.main_count, t.members) for t in result.topics] == [(7, 200, [2]), (OTHER, 100, [11]), (4, 100, [])]
    assert (result.names[7], result.names[OTHER]) == ("Parcels", "其他")
    assert [row.topic_id for row in result.review] == [7, 4, 2, 11]


def test_changes_are_told_in_sentences(tmp_path):
    changes = Changes([11], {3: "Old"}, {7: 0.1, 2: 0.25, 4: 0.251}, 300)
    notes = analyse(planted_run(tmp_path, changes=changes)).change_notes
    assert [note.split(",")[0] for note in notes] == [
        "New: topic 11",
        "Ended: topic 3",
        "Topic 7",
        "Documents went from 300 to 400.",
    ]
    assert "rose from 10.0% to 25.0%" in notes[2]
