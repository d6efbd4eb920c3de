import pytest

from lda_cli.core.errors import InputError
from lda_cli.settings.schema import Settings
from lda_cli.text.fingerprint import corpus_fingerprint, tokens_fingerprint
from tests.text.samples import shown, tickets


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        return tmp_path / "list.txt"

    return write


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_terms_with_signs_and_spaces_stay_whole(words, file, segmenter):
    text = "今天*ST舜船涨停，通过了edu trust认证"
    expected = ["*ST舜船", "涨停", "Edu_Trust认证"]
    assert words(text, text={"segmenter": segmenter, "keep_terms": ["*ST舜船", "Edu Trust认证"]}) == expected
    listed = file("*ST舜船 10 nz\nEdu Trust认证 2000\n")
    assert words(text, text={"segmenter": segmenter, "user_dict_path": listed}) == expected


@pytest.mark.parametrize("typed", ["order, Apple Pay", "order，Apple Pay，"])
def test_kept_terms_may_be_typed_without_brackets_and_outlast_an_expression(words, typed):
    assert words("in order to use apple pay", text={"keep_terms": typed}) == ["order", "Apple_Pay"]


def test_a_term_never_matches_inside_a_longer_word(words, file):
    assert words("机器learning和arni", text={"user_dict_path": file("arni")}) == ["机器", "learning", "arni"]
    assert words("renew yorkshire, new york", text={"keep_terms": ["new york"]}) == ["renew", "yorkshire", "new_york"]
    assert words("快递员", text={"user_dict_path": file("快递")}) == words("快递员")


def test_kept_terms_pass_every_filter(words, prepare, file):
    sections = {
        "text": {"keep_terms": ["IT", "12306", "R", "Windows", "差"]},
        "data": {"stopwords_path": file("windows")},
    }
    assert words("IT said it, 12306 R windows 差", **sections) == ["IT", "12306", "R", "Windows", "差"]
    texts = [f"acme {text}" for text in tickets(200)] + ["zebra crossing"]
    prepared = prepare(texts, text={"keep_terms": ["acme", "zebra"]}, dictionary={"max_features": 5, "max_df": 0.5})
    assert {"acme", "zebra"} < set(prepared.corpus.vocabulary.words)


@pytest.mark.parametrize(
    "line",
    [
        "delivery: shipment, drop off, 物流",
        "delivery，shipment，drop off，物流",
        "delivery\tshipment\tdrop off\t物流",
        "shipment, drop off, 物流 => delivery",
        "delivery = courier\ncourier: shipment, drop off, 物流",
    ],
)
def test_synonyms(words, file, line):
    assert words("Shipments, drop off, 物流, deliveries", text={"synonyms_path": file(line)}) == ["delivery"] * 4


@pytest.mark.parametrize(
    ("lines", "message"),
    [("# note\ndelivery", "line 2 has no variant"), ("a1: b1\nc1: b1", "already a variant"), ("a: b\nb: a", "circle")],
)
def test_bad_synonyms_are_named(words, file, lines, message):
    with pytest.raises(InputError, match=message):
        words("text", text={"synonyms_path": file(lines)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_stopword_files(words, file, encoding):
    path = file("# 我们自己的停用词\r\nCustomer  # everywhere\r\n客户，问题\r\n", encoding)
    assert words("customers complain 客戶 问题 退款", data={"stopwords_path": path}) == ["complain", "退款"]


def test_a_phrase_can_be_a_stopword(prepare, file):
    texts = [f"Blue lagoon, {text}" if row < 25 else text for row, text in enumerate(tickets())]
    assert shown(prepare(texts), 0)[0] == "blue_lagoon"
    assert shown(prepare(texts, data={"stopwords_path": file("blue_lagoon")}), 0) == shown(prepare(tickets()), 0)


def test_an_edited_list_replaces_the_bundled_one(words, tmp_path):
    (tmp_path / "en.txt").write_text("parcel")
    assert words("the parcel 我的快递", text={"stopword_lists": tmp_path}) == ["the", "快递"]


def test_a_missing_file_names_its_setting(words, tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt.*text\.user_dict_path"):
        words("text", text={"user_dict_path": tmp_path / "absent.txt"})


def test_fingerprints_follow_content(file):
    settings = Settings(data={"stopwords_path": file("one")})
    before = tokens_fingerprint(settings), corpus_fingerprint(settings)
    file("# only a comment is new\none")
    assert (tokens_fingerprint(settings), corpus_fingerprint(settings)) == before
    stricter = Settings(data=settings.data, dictionary={"min_df": 9})
    assert tokens_fingerprint(stricter) == before[0]
    assert corpus_fingerprint(stricter) != before[1]
    file("two")
    assert tokens_fingerprint(settings) != before[0]


def test_a_dictionary_term_may_end_in_a_number(words, file):
    listed = {"user_dict_path": file("Office 365\n小米 14\niPhone 15 pro\n")}
    assert words("office 365, 小米 14, iphone 15 pro", text=listed) == ["Office_365", "小米_14", "iPhone_15_pro"]
