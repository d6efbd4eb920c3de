"""The page in headless Chromium."""

import re
from dataclasses import replace

import numpy as np
import pytest

from lda_cli.report.page.render import write_page
from tests.report.page.made_up import bare, made_up, relevant
from tests.support import planted_rows, read_json, write_csv

FINDINGS = made_up()
TOPICS, LEXICON = FINDINGS.topics, FINDINGS.lexicon
MARKUP = "</script><!--<img src=x onerror=alert(1)>\"'&amp;{a|b}{{7*7}}"


def draw_all(page):
    """Charts wait until they near the screen, or the printer."""
    page.evaluate("dispatchEvent(new Event('beforeprint')); dispatchEvent(new Event('afterprint'))")


def option(page, chart):
    page.locator(chart).scroll_into_view_if_needed()
    page.wait_for_selector(f"{chart} svg")
    return page.locator(chart).evaluate(
        "chart => JSON.parse(JSON.stringify(echarts.getInstanceByDom(chart).getOption()))"
    )


def point_at(page, chart, value):
    """Move the mouse to a point given in the chart's own units."""
    option(page, chart)
    x, y = page.locator(chart).evaluate(
        "(chart, value) => echarts.getInstanceByDom(chart).convertToPixel({seriesIndex: 0}, value)", list(value)
    )
    page.locator(chart).hover(position={"x": x, "y": y})


def click_at(page, chart, value):
    point_at(page, chart, value)
    page.mouse.down()
    page.mouse.up()


def circle_areas(page):
    areas = np.array([circle["symbolSize"] for circle in option(page, "#map-chart")["series"][0]["data"]]) ** 2
    return areas / areas.sum()


def centre(page, row):
    return option(page, "#map-chart")["series"][0]["data"][row]["value"]


def map_words(page):
    return [LEXICON.words.index(word) for word in page.locator("#map-words bdi").all_text_contents()]


def visible_ids(page):
    return [int(text) for text in page.locator(".topic:visible > summary .badge").all_text_contents()]


def test_a_real_run_shows_each_topic_under_the_id_and_name_of_topics_json(lda, show, tmp_path):
    write_csv(tmp_path / "tickets.csv", planted_rows(800))
    settings = ("temporal.time_field=time", "data.group_fields=[region]")
    lda("run", "tickets.csv", "-k", 4, "-o", "out", *(f"--set={one}" for one in settings), cwd=tmp_path).ok()
    topics = read_json(tmp_path / "out/topics.json")
    page = show(path=tmp_path / "out/report.html")
    draw_all(page)
    assert visible_ids(page) == [topic["topic_id"] for topic in topics]
    assert page.locator(".topic h3").all_text_contents() == [topic["name"] for topic in topics]
    assert page.locator(".topic").first.locator(".word-bars bdi").all_text_contents() == topics[0]["top_words"]
    assert {str(topic["topic_id"]) for topic in topics} <= set(page.locator("#map-chart text").all_text_contents())
    assert page.locator("#trend-chart svg").count() == page.locator("#groups table").count() == 1


def test_circles_have_the_topics_areas_until_a_word_is_pointed_at(show):
    page = show(FINDINGS)
    assert circle_areas(page) == pytest.approx([topic.share for topic in TOPICS], abs=1e-4)
    assert map_words(page) == LEXICON.salient
    page.locator("#map-words button").nth(4).hover()
    assert circle_areas(page) == pytest.approx(LEXICON.shares[:, LEXICON.salient[4]], abs=0.005)
    page.locator("#map-heading").hover()
    assert circle_areas(page) == pytest.approx([topic.share for topic in TOPICS], abs=1e-4)


def test_topics_in_one_spot_are_eased_apart(show):
    huddled = [replace(topic, position=(0, 0)) for topic in TOPICS[:2]]
    page = show(replace(FINDINGS, topics=[*huddled, *TOPICS[2:]]))
    assert np.linalg.norm(np.subtract(centre(page, 0), centre(page, 1))) > 0.05


def test_pointing_previews_a_topic_and_clicking_keeps_it(show):
    page = show(FINDINGS)
    point_at(page, "#map-chart", centre(page, 2))
    assert map_words(page) == relevant(LEXICON, 2, 0.6)
    page.locator("#map-heading").hover()
    assert map_words(page) == LEXICON.salient
    click_at(page, "#map-chart", centre(page, 1))
    page.locator("#map-heading").hover()
    assert map_words(page) == relevant(LEXICON, 1, 0.6)
    word = map_words(page)[0]
    uses = LEXICON.frequency[word]
    shown = page.locator("#map-words small").first.text_content().replace(",", "").split("/")
    assert [int(count) for count in shown] == pytest.approx([uses * LEXICON.shares[1, word], uses], abs=2)


def test_the_map_works_by_keyboard_and_its_state_survives_a_reload(show):
    page = show(FINDINGS)
    for button, topic in (("previous", TOPICS[-1]), ("next", TOPICS[0]), ("next", TOPICS[1])):
        page.press(f"#map-{button}", "Enter")
        assert page.input_value("#map-topic") == str(topic.id)
    page.press("#lambda", "End")
    assert map_words(page) == relevant(LEXICON, 1, 1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    word = map_words(page)[0]
    assert page.url.endswith(f"#topic={TOPICS[1].id}&lambda=1&term={LEXICON.words[word]}")
    page.reload()
    assert map_words(page) == relevant(LEXICON, 1, 1)
    assert circle_areas(page) == pytest.approx(LEXICON.shares[:, word], abs=0.005)
    page.press("#map-clear", "Enter")
    assert map_words(page) == LEXICON.salient


def test_a_mangled_address_opens_the_plain_map(show):
    page = show(FINDINGS, address="#topic=999&lambda=x&term=%E0&compare=1&with=")
    assert map_words(page) == LEXICON.salient
    assert page.input_value("#lambda") == "0.6"


def test_a_heatmap_cell_opens_the_pair_with_true_ratios(show):
    page = show(FINDINGS)
    click_at(page, "#similarity-chart", (3, 0))
    rows = FINDINGS.similarity_order[0], FINDINGS.similarity_order[3]
    page.wait_for_selector("#compare-first:focus")
    for side, (own, other) in (("first", rows), ("second", rows[::-1])):
        assert page.input_value(f"#compare-{side}") == str(TOPICS[own].id)
        words = page.locator(f"#{side}-words bdi").all_text_contents()
        assert len(words) > 5
        for word, label in zip(words, page.locator(f"#{side}-words small").all_text_contents(), strict=True):
            ratio = np.divide(*LEXICON.weights[[own, other], LEXICON.words.index(word)])
            shown = float(re.sub("[>,×]", "", label))
            assert shown <= ratio * 1.05 if label.startswith(">") else shown == pytest.approx(ratio, rel=0.05)


def test_search_finds_quotes_and_links_still_reach_hidden_topics(show):
    findings = made_up(45)
    last, first = findings.topics[-1], findings.topics[0]
    page = show(findings)
    assert len(visible_ids(page)) == 30
    page.keyboard.press("/")
    page.keyboard.type(f"CASE{last.id}Z")
    assert visible_ids(page) == [last.id]
    page.fill("#search", "exclusive")  # a label, not anyone's word
    assert visible_ids(page) == []
    assert "0 of 45" in page.text_content("#matches")
    page.locator(f"#trends a[href='#topic-{first.id}']").click()
    page.wait_for_selector(f"#topic-{first.id}[open]")
    assert page.locator(f"#topic-{first.id} mark").first.inner_text() == "parcel"


def test_trends_leave_a_gap_for_a_thin_window_and_take_more_topics(show):
    page = show(FINDINGS)

    def lines():
        return [series["data"] for series in option(page, "#trend-chart")["series"] if series["type"] == "line"]

    assert [line[2] for line in lines()] == [None] * 5
    point_at(page, "#trend-chart", (2, 0.05))
    page.wait_for_selector("#trend-chart .tooltip >> text=Too few documents")
    page.select_option("#trend-add", str(TOPICS[4].id))
    assert lines()[-1] == pytest.approx(FINDINGS.trends.series[4].strength, abs=1e-4)
    page.locator("#trend-legend button").first.click()
    assert len(lines()) == 5
    assert page.locator("main > section").first.get_attribute("id") == "news"


def test_trends_in_which_every_window_is_thin_draw_no_value(show):
    trends = FINDINGS.trends
    windows = [replace(window, thin=True) for window in trends.windows]
    series = [replace(one, strength=[None] * len(windows)) for one in trends.series]
    page = show(replace(FINDINGS, trends=replace(trends, windows=windows, series=series, spikes=[], movements=[])))
    assert option(page, "#trend-chart")["series"][0]["data"] == [None] * len(windows)


def test_markup_in_users_text_is_shown_as_text_everywhere(show):
    findings = made_up(text=MARKUP)
    page = show(findings)
    for chart, value in (
        ("#map-chart", centre(page, 0)),
        ("#trend-chart", (0, 0.05)),
        ("#pattern-weekday", (0, 0)),
        ("#similarity-chart", (1, 0)),
    ):
        point_at(page, chart, value)
        assert MARKUP in page.text_content(f"{chart} .tooltip")
    for place in ("h3", "blockquote", "cite", "#map-words bdi", "#first-words bdi", "#groups th bdi", "#news li"):
        assert MARKUP in page.locator(place).first.text_content()
    assert MARKUP in page.title()
    assert page.locator("img").count() == 0


def test_the_policy_refuses_other_scripts_and_files(tab, tmp_path):
    write_page(FINDINGS, tmp_path / "report.html")
    (tmp_path / "other.css").write_text("")
    tab.goto((tmp_path / "report.html").as_uri())
    refused = tab.evaluate("""() => new Promise(done => {
        const refused = [];
        document.onsecuritypolicyviolation = event => refused.push(event.effectiveDirective) > 1 && done(refused);
        setTimeout(() => done(refused), 5000);
        document.body.append(element("script", {}, "0"), element("link", {rel: "stylesheet", href: "other.css"}));
    })""")
    assert sorted(refused) == ["script-src-elem", "style-src-elem"]


def test_the_core_is_readable_with_scripts_off(browser, tmp_path):
    write_page(FINDINGS, tmp_path / "report.html")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        page.locator(".topic > summary").first.press("Enter")
        page.press("#groups summary", "Enter")
        text = page.inner_text("body")
        assert page.locator(".chart:visible, input:visible, button:visible").count() == 0
    wanted = [topic.name for topic in TOPICS] + [word.word for word in TOPICS[0].top_words]
    wanted += [FINDINGS.alerts[0].message, FINDINGS.change_notes[0], FINDINGS.diagnoses[0].remedy, "group2", "outage"]
    assert [part for part in wanted if part not in text] == []


@pytest.mark.parametrize(
    "findings",
    [
        bare(made_up(1)),
        made_up(1, windows=0, groups=0),
        made_up(2, windows=1, groups=20, text="long" * 40),
        made_up(150, windows=2000, language="zh"),
    ],
    ids=["bare", "empty parts", "long names", "large"],
)
def test_any_report_draws_every_chart_and_fits_a_phone(show, findings):
    page = show(findings, width=360)
    draw_all(page)
    page.click("#expand")
    assert page.locator(".chart svg").count() == page.locator(".chart").count() > 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_chinese_report_has_no_english_label(show):
    english = set(re.findall("[A-Za-z]{3,}", repr(FINDINGS)))
    page = show(replace(FINDINGS, language="zh"))
    draw_all(page)
    page.click("#expand")
    names = {"NPMI", "Jensen", "Shannon", "Sievert", "Shirley", "Chuang", "Manning", "Heer", "log", "lda", "cli"}
    assert set(re.findall("[A-Za-z]{3,}", page.inner_text("body"))) - english - names == set()


def test_printing_opens_the_topics_and_draws_the_charts_at_the_papers_width(show):
    page = show(FINDINGS)
    page.evaluate("""addEventListener("beforeprint", () => {
        window.printed = [$$(".topic[open]").length, $$(".chart").map(chart => $("svg", chart).clientWidth)];
    })""")
    assert page.pdf().startswith(b"%PDF")
    opened, widths = page.evaluate("printed")
    assert opened == len(TOPICS)
    assert 200 < min(widths) <= max(widths) < 690
    assert page.locator(".topic[open]").count() == 0
