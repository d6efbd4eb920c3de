import subprocess
import sys

import pytest

from lda_cli.core.bundled import bundled
from lda_cli.settings.text import LANGUAGES
from lda_cli.text.words.segmenter import segmenter, simplified
from lda_cli.text.words.stemming import reducer
from tests.support import read_csv
from tests.text.samples import shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我的快递一直没有到，申请退款", "快递 申请 退款"),
        ("升级ｉＯＳ１７后５Ｇ信号差，花了300元", "升级 iOS17 5G 信号"),
        ("用the APP买了A股和T恤", "app A股 T恤"),
        ("電池續航很差，客服態度不好", "电池 续航 很差 客服 态度 不好"),
        ("太慢了，等了三十分钟，汤很咸", "慢 汤 咸"),
        ("快递员点了签收，员工和儿童", "快递 签收 员工 儿童"),
        ("包装锟斤拷锟斤拷", "包装"),
        ("店舗のサーバとサーバーが重かったので、来客数が３か月減っています", "店舗 サーバ サーバ 重い 来客数 減る"),
        ("ｱﾌﾟﾘでiPhoneからログインできません", "アプリ iphone ログイン"),
    ],
)
def test_chinese_and_japanese(words, text, expected):
    assert words(text) == expected.split()


def test_traditional_and_simplified_are_one_word_shown_as_most_people_wrote_it(prepare):
    prepared = prepare(["電池續航", "電池發熱", "电池充电"])
    assert [shown(prepared, row)[0] for row in range(3)] == ["電池"] * 3


def test_parts_of_speech(words):
    assert words("漂亮的手机突然爆炸", text={"parts_of_speech": ["n"]}) == ["手机"]


def test_both_segmenters_give_the_same_words(words):
    texts = [" ".join(row.values()) for row in read_csv(bundled("data/sample_zh.csv"))[:300]]
    fast, original = words(texts), words(texts, text={"segmenter": "jieba"})
    assert sum(map(len, fast)) > 2000
    assert sum(a == b for a, b in zip(fast, original, strict=True)) >= 0.98 * len(texts)
    assert segmenter("jieba").tag("手机爆炸") == segmenter("rjieba").tag("手机爆炸")


def test_simplifying_keeps_the_length():
    text = "".join(map(chr, range(0x4E00, 0x9FFF)))
    assert len(simplified(text)) == len(text)


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "delivery deliveries charged charging refunds running generously batteries connection happily"),
        ("de", "lieferung lieferungen häuser beschädigte rechnungen"),
        ("fr", "livraison livraisons remboursement abîmées"),
        ("es", "entrega entregas facturación dañados"),
        ("ru", "доставка доставки посылками"),
    ],
)
def test_both_stemmers_agree(language, forms):
    fast, slow = (reducer(language, "stem", name) for name in ("pystemmer", "nltk"))
    assert [*map(fast, forms.split())] == [*map(slow, forms.split())] != forms.split()


@pytest.mark.parametrize(
    ("word_forms", "expected"),
    [("stem", "mice parcel parcel"), ("lemma", "mouse parcel parcel"), ("none", "mice parcels parcel")],
)
def test_word_forms(words, word_forms, expected):
    assert words("mice parcels parcel", text={"word_forms": word_forms}) == expected.split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_a_stemmer_and_stopwords(words, language):
    stopword = bundled(f"stopwords/{language}.txt").read_text(encoding="utf-8").splitlines()[-1].split()[-1]
    assert words(f"{stopword} zorblat", text={"language": language}) == ["zorblat"]


def test_every_spaced_language_has_lemmas():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    assert set(LANGUAGES) - set(SUPPORTED_LANGUAGES) == {"zh", "ja", "no"}  # Norwegian goes by nb there


def test_each_text_of_a_mixed_file_is_read_in_its_own_language(words):
    expected = {
        "The parcel was late and the box is broken": "parcel late box broken",
        "My phone will die in the van": "phone die van",
        "battery": "battery",
        "Die Lieferung ist nicht angekommen und die Rechnung fehlt": "lieferung angekommen rechnung fehlt",
        "Paket nicht angekommen": "paket angekommen",
        "Je n'ai pas reçu l'article et le colis est cassé": "reçu article colis cassé",
        "El paquete no llegó y la caja está rota": "paquete llegó caja rota",
        "Это посылка": "посылка",
        "快递还没有到": "快递",
        "退款": "退款",
        "商品が届かない": "商品 届く",
    }
    assert [" ".join(line) for line in words(list(expected))] == list(expected.values())


def test_the_main_language_is_the_commonest(prepare):
    assert prepare(["这个快递太慢了", "申请退款", "the parcel is late"]).language == "zh"
    assert prepare(["Das Paket ist nicht da", "Rechnung", "Die Rechnung ist zu hoch"]).language == "de"
    assert prepare(["商品が届かない", "在庫不足", "アプリが落ちる"]).summary["languages"] == {"ja": 3}


def test_only_real_japanese_needs_the_extra():
    script = """
import sys
sys.modules["sudachipy"] = None
from lda_cli.cli import main
main()
"""

    def tokens(text):
        command = [sys.executable, "-c", script, "tokens", "-q", "-"]
        return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)

    chinese = tokens("好吃(づ｡◕‿‿◕｡)づ\n难吃（ノへ￣、）\n奈雪の茶\n味道ヽ(✿ﾟ▽ﾟ)ノ\n")
    assert (chinese.returncode, chinese.stderr, chinese.stdout.split()[:2]) == (0, "", ["好吃", "难吃"])
    japanese = tokens("商品がまだ届きません\n")
    assert japanese.returncode == 2
    assert 'pip install "lda-cli[ja]"' in japanese.stderr
