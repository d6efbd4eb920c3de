import numpy as np
import pytest

from lda_cli.analyze.findings import analyse
from tests.analyze.made_run import made_run, planted


def diagnose(folder, texts, shares):
    findings = analyse(made_run(folder, texts, shares))
    return findings, {diagnosis.kind: diagnosis for diagnosis in findings.diagnoses}


def test_uniform_shares(tmp_path):
    assert "model.alpha" in diagnose(tmp_path, *planted(main=0.28))[1]["uniform_shares"].remedy


def test_duplicate_topics(tmp_path):
    texts, shares = planted()
    shares = np.column_stack([shares, np.zeros(len(shares))])
    shares[::8] = shares[::8][:, [4, 1, 2, 3, 0]]
    findings, found = diagnose(tmp_path, texts, shares)
    assert found["duplicate_topics"].topic_ids == [0, 4]
    assert "model.n_topics" in found["duplicate_topics"].remedy
    assert {topic.id for topic in findings.topics if topic.health.level != "good"} == {0, 4}


def test_an_empty_topic_has_finite_scores(tmp_path):
    texts, shares = planted()
    findings, found = diagnose(tmp_path, texts, np.column_stack([shares, np.zeros(len(shares))]))
    assert found["empty_topics"].topic_ids == [4]
    assert all(np.isfinite(value) for value in vars(findings.topics[-1].health).values() if isinstance(value, float))


def test_a_stopword_topic(tmp_path):
    rng = np.random.default_rng(0)
    texts, shares = planted()
    filler = ["the", "of", "and", "to", "a", "in", "is", "it", "you", "that"]
    texts = [f"{text} {' '.join(rng.choice(filler, 8))}" for text in texts] + [" ".join(filler * 30)] * 12
    shares = np.vstack([np.column_stack([shares * 0.9, np.full(400, 0.1)]), np.tile(np.eye(5)[4], (12, 1))])
    findings, found = diagnose(tmp_path, texts, shares)
    assert 4 in found["stopword_topics"].topic_ids
    assert "data.stopwords_path" in found["stopword_topics"].remedy
    assert set(findings.suggested_stopwords) == set(filler)


def test_too_little_text_and_few_words(tmp_path):
    findings, found = diagnose(tmp_path, *planted(20, length=2))
    assert {"too_little_text", "few_words"} <= set(found)
    assert findings.totals.few_words == 20


@pytest.mark.parametrize("length", [3, 4, 40])
def test_sound_topics_pass_whatever_the_length_of_the_texts(tmp_path, length):
    findings, found = diagnose(tmp_path, *planted(length=length))
    assert not found
    assert {topic.health.level for topic in findings.topics} == {"good"}


def test_a_topic_of_unrelated_words_is_flagged(tmp_path):
    texts, shares = planted(800, main=1.0)
    texts += [f"stray{row % 12} stray{row % 12} {texts[row].split()[0]}x{row}" for row in range(200)]
    shares = np.vstack([np.column_stack([shares, np.zeros(800)]), np.tile(np.eye(5)[4], (200, 1))])
    findings, _ = diagnose(tmp_path, texts, shares)
    assert {topic.id for topic in findings.topics if topic.health.level == "poor"} == {4}


def test_topics_of_mere_noise_are_not_trusted(tmp_path):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in rng.zipf(1.3, 20) % 200) for _ in range(600)]
    findings, found = diagnose(tmp_path, texts, rng.dirichlet(np.full(4, 0.1), 600))
    assert "weak_topics" in found
    assert {topic.health.level for topic in findings.topics} == {"poor"}
