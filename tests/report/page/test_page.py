"""What the file holds, without a browser."""

import hashlib
import re
from dataclasses import replace

import pytest

from lda_cli.core.topics import OTHER
from lda_cli.report.page.render import _ENVIRONMENT, LIBRARY, TEMPLATES, write_page
from lda_cli.report.page.view import GREY, PALETTE, topic_colours
from tests.report.page.made_up import made_up


def written(findings, folder):
    write_page(findings, folder / "report.html")
    return (folder / "report.html").read_bytes()


def listed_ids(page):
    return [int(found) for found in re.findall(rb'id="topic-(-?\d+)"', page)]


def test_five_hundred_topics_are_all_listed_in_under_five_megabytes(tmp_path):
    findings = made_up(500, windows=1000, groups=30)
    page = written(findings, tmp_path)
    assert len(page) < 5_000_000
    assert listed_ids(page) == [topic.id for topic in findings.topics]


def test_a_page_that_cannot_hold_everything_keeps_the_largest_topics_and_says_so(tmp_path):
    findings = made_up(120, text="<长" * 2000)
    page = written(findings, tmp_path)
    ids = listed_ids(page)
    assert len(page) < 5_000_000
    assert ids == [topic.id for topic in findings.topics[: len(ids)]]
    assert f"Showing {len(ids)} of 120. See topics.xlsx".encode() in page


def test_the_same_findings_give_the_same_bytes(tmp_path):
    assert written(made_up(), tmp_path) == written(made_up(), tmp_path)


def test_a_file_name_that_is_not_unicode_does_not_stop_the_page(tmp_path):
    assert b"caf?.csv" in written(replace(made_up(), title="caf\udce9.csv"), tmp_path)


def test_the_page_is_written_when_the_template_cache_cannot_be(tmp_path, monkeypatch):
    expected = written(made_up(), tmp_path)
    monkeypatch.setattr(_ENVIRONMENT.bytecode_cache, "directory", str(tmp_path / "report.html/cache"))
    _ENVIRONMENT.cache.clear()
    assert written(made_up(), tmp_path) == expected


@pytest.mark.parametrize("ids", [range(20), range(0, 400, 20), [3, 23, 43, 4]])
def test_topics_differ_in_colour_while_the_palette_lasts(ids):
    colours = topic_colours([*ids, OTHER])
    assert colours.pop(OTHER) == GREY
    assert len(set(colours.values())) == len(ids) <= len(PALETTE)


def test_topics_keep_their_colours_when_one_is_replaced():
    before, after = topic_colours(range(8)), topic_colours([0, 1, 2, 4, 5, 6, 7, 21])
    assert all(after[kept] == before[kept] for kept in before.keys() & after.keys())


def test_the_chart_library_is_the_build_that_its_note_names():
    library = TEMPLATES / LIBRARY
    assert hashlib.sha256(library.read_bytes()).hexdigest() in library.with_name("README.md").read_text()
