"""A sliding window, night after night."""

import random
import shutil

import pytest

from tests.faults import waver_over_k
from tests.support import THEMES, ids_by_theme, planted_texts, read_json, write_lines

USUAL = ("delivery", "billing", "login", "battery", "food", "travel")
TEXTS = planted_texts(900, USUAL)
WINDOW, STEP, NIGHTS = 600, 60, 3
SPARE_TOPICS = ("-k", 8)
SCATTERED = [word for theme in USUAL for word in THEMES[theme][-2:]]


def night(lda, folder, number, *flags, extra=()):
    write_lines(folder / "in.txt", [*TEXTS[number * STEP :][:WINDOW], *extra])
    lda("run", "in.txt", *flags, cwd=folder).ok()
    return top_words(folder), [a["topic_id"] for a in read_json(folder / "output/alerts.json")]


def top_words(folder):
    return {topic["topic_id"]: set(topic["top_words"]) for topic in read_json(folder / "output/topics.json")}


def made_of(words, count):
    rng = random.Random(0)
    return [" ".join(rng.choices(words, k=12)) for _ in range(count)]


def uses(words, shown):
    return len(set(words) & {part for word in shown for part in word.split("_")})


@pytest.fixture(scope="module")
def nights(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nights")
    return folder, [night(lda, folder, number, *SPARE_TOPICS) for number in range(NIGHTS + 1)]


@pytest.fixture
def folder(nights, tmp_path):
    return shutil.copytree(nights[0], tmp_path / "copy")


def test_ordinary_nights_keep_ids_and_words_and_raise_no_alert(nights):
    first = nights[1][0][0]
    for topics, alerts in nights[1]:
        assert topics.keys() == first.keys() and not alerts
        assert all(len(words & first[topic_id]) >= 6 for topic_id, words in topics.items())


@pytest.mark.parametrize("words", [THEMES["music"], SCATTERED], ids=["new words", "words of other topics"])
def test_a_small_theme_gets_a_topic_and_one_alert(lda, folder, words):
    theme = made_of(words, 19)
    topics, alerts = night(lda, folder, NIGHTS + 1, *SPARE_TOPICS, extra=theme)
    assert alerts == [8] and uses(words, topics[8]) >= 8
    assert ids_by_theme(folder / "output").keys() >= set(USUAL)
    later, alerts = night(lda, folder, NIGHTS + 2, *SPARE_TOPICS, extra=theme)
    assert later.keys() == topics.keys() and not alerts


def test_a_busy_day_for_a_known_theme_is_no_new_topic(lda, folder):
    assert not night(lda, folder, NIGHTS + 1, *SPARE_TOPICS, extra=planted_texts(200, ["food"], seed=1))[1]


def test_an_update_keeps_a_new_theme_together_and_every_id(lda, folder):
    before = top_words(folder)
    write_lines(folder / "new.txt", planted_texts(150, ["music", "music", "login"], seed=1))
    assert "new theme" in lda("update", "new.txt", cwd=folder).ok().stderr
    after = top_words(folder)
    assert after.keys() == before.keys()
    assert sorted(uses(THEMES["music"], words) >= 5 for words in after.values()) == [False] * 7 + [True]


def test_an_automatic_k_outlasts_an_edit_to_the_model_but_not_to_its_list(lda, tmp_path):
    def rule(*flags):
        lda("run", "in.txt", *flags, cwd=tmp_path, before=waver_over_k).ok()
        return read_json(tmp_path / "output/run.json")["sweep"]["rule"]

    first, _ = night(lda, tmp_path, 0)
    assert rule("--set", "model.random_state=1") == "kept" and top_words(tmp_path).keys() == first.keys()
    assert rule("--set", "sweep.k_values=[4, 8]") == "no_elbow"


def test_an_automatic_k_holds_steady(lda, tmp_path):
    first, *later = (night(lda, tmp_path, number) for number in range(3))
    assert all(topics.keys() == first[0].keys() and not alerts for topics, alerts in later)
