"""The correlation network and the changing words, in headless Chromium."""

from dataclasses import replace

import pytest

from lda_cli.core.structure import Correlations, Link, TopicDrift, WordDrift, WordMove
from tests.report.page.test_browser import FINDINGS, MARKUP, draw_all, option

IDS = [topic.id for topic in FINDINGS.topics]


@pytest.mark.parametrize("width", [1280, 390])
def test_the_network_draws_clear_links_between_neighbours(show, width):
    pairs = [Link(IDS[0], IDS[3], 0.6), Link(IDS[1], IDS[2], 0.05)]
    page = show(replace(FINDINGS, correlations=Correlations(pairs, 0.15)), width=width)
    [graph] = option(page, "#network-chart")["series"]
    assert [(link["source"], link["target"]) for link in graph["links"]] == [(str(IDS[0]), str(IDS[3]))]
    assert {node["name"] for node in graph["data"][:2]} == {str(IDS[0]), str(IDS[3])}
    assert page.locator("#network .pairs li").count() == 1


def test_no_link_is_said_in_words(show):
    page = show(replace(FINDINGS, correlations=Correlations([Link(IDS[0], IDS[1], -0.3)], 0.15)))
    assert "No two topics clearly go together" in page.inner_text("#network")


def test_changing_words_follow_the_chosen_topic_and_stay_text(show):
    steady = TopicDrift([{"same": 0.1}] * 3, [True] * 3, [], [], "2024-01", "2024-02")
    moving = replace(
        steady,
        top_words=[{"old": 0.1}, {MARKUP[:50]: 0.2}, {"next": 0.2}],
        rising=[WordMove(MARKUP[:50], 0, 0.2, [0, 0.2, 0.3])],
    )
    drift = WordDrift(["2024-01", "2024-02", "2024-03"], [5, 5], dict.fromkeys(IDS, steady) | {IDS[2]: moving})
    page = show(replace(FINDINGS, word_drift=drift))
    draw_all(page)
    assert option(page, "#drift-chart")["series"][0]["data"] == [0, 0.2, 0.3]
    assert page.locator("#drift-windows td").all_inner_texts() == ["next", MARKUP[:50], "old"]
    assert page.locator("#drift-windows th").first.inner_text() == "2024-03 (forecast)"
    page.select_option("#drift-topic", str(IDS[0]))
    assert "No word of this topic" in page.inner_text("#drift-caption") and page.is_hidden("#drift-chart")
