import os

import pytest

from tests.support import write_csv


def test_a_line_for_each_document(lda, tmp_path):
    texts = ["Deliveries were late", "the 12", "delivery, delivery: 快递"]
    write_csv(tmp_path / "a.csv", [{"id": row, "text": text} for row, text in enumerate(texts)])
    assert lda("tokens", "a.csv", cwd=tmp_path).stdout == "delivery late\n\ndelivery delivery 快递\n"
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_explain_gives_a_reason_for_each_piece(lda, tmp_path):
    (tmp_path / "stop.txt").write_text("parcel")
    text = "The parcels, deliveries 12345 a@example.com\x1b 送A股 due to\n"
    result = lda("tokens", "--explain", "--set", "data.stopwords_path=stop.txt", input=text, cwd=tmp_path)
    assert [" ".join(line.split()) for line in result.stdout.splitlines()] == [
        "Document 1 (en)",
        "The dropped: a bundled stopword",
        "parcels dropped: a form of a word in your stopwords",
        "deliveries kept: deliveries, matched as deliveri",
        "12345 dropped: a number or code",
        "a@example.com dropped: e-mail address or handle",
        "送 dropped: a single character",
        "A股 kept: A股",
        "due dropped: part of an expression among the bundled stopwords",
        "to dropped: a bundled stopword",
    ]


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_segmenting_is_quiet_needs_no_writable_home_and_leaves_no_shared_cache(lda, tmp_path, segmenter):
    arguments = ("tokens", "-q", "--set", f"text.segmenter={segmenter}", "-")
    result = lda(*arguments, input="申请退款\n", env={"TMPDIR": str(tmp_path), "HOME": os.devnull})
    assert (result.stdout, result.stderr) == ("申请 退款\n", "")
    assert not list(tmp_path.iterdir())


def test_an_unknown_language_lists_the_known_ones(lda):
    result = lda("tokens", "--set", "text.language=klingon", "-", input="text")
    assert result.code == 2
    assert "zh, en, ja" in result.stderr
