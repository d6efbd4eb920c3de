"""Real exports, where they are at hand."""

import pytest

from tests.support import CORPORA, needs_corpora

pytestmark = needs_corpora


@pytest.mark.parametrize(
    ("name", "rows", "text", "time"),
    [
        ("jd_reviews_gbk.csv", 13_556, "comment", "comment_time"),
        ("waimai_10k.csv", 11_987, "review", None),
        ("app_reviews_zh.xlsx", 5_453, "内容", "发表时间"),
        ("airline_tweets.jsonl.gz", 14_640, "text", "time"),
        ("sotu.jsonl.gz", 233, "text", "time"),
        ("semeval2016_stance_train.tsv", 2_814, "Tweet", None),
        ("messy/ja_watchers_shiftjis.csv", 1_273, "追加説明及び具体的状況の説明", None),
        ("messy/taobao_gb18030.csv", 1_720, "评论内容", "购买时间"),
        ("messy/id_reviews_semicolon.csv", 500, "content", "at"),
        ("messy/airline_excel_mangled_ids.csv", 1_200, "text", "tweet_created"),
    ],
)
def test_export_is_read_with_no_settings(name, rows, text, time, load):
    read = load(CORPORA / name, temporal={"time_field": time})
    assert (len(read.ids), read.summary["files"][0]["text_fields"]) == (rows, [text])
    assert read.summary["unreadable_dates"] == 0


def test_exports_with_no_clear_text(load, refusal):
    assert "no column of running text" in refusal(CORPORA / "messy/ja_listings_utf16.tsv")
    survey = CORPORA / "messy/survey_sparse.xlsx"
    assert all(question in refusal(survey) for question in ("Q7", "Q8", "Q9"))
    assert len(load(survey, text_field="q9: other comments").ids) == 450
