import pytest

from lda_cli.settings.schema import Settings
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.wordlists import read_rules


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<p class="x">Late<br/>parcel</p><input checked type=box>', "late parcel"),
        ("<style>p {color: red}</style>late <!-- hidden note --> parcel<SCRIPT>alert(1)</SCRIPT>", "late parcel"),
        ("&lt;div&gt;caf&eacute;&nbsp;bill&amp;amp;tip&lt;/div&gt;&hellip;", "café bill tip"),
        ("price < cost and margin > loss", "price cost margin loss"),
        ("the <script> tag breaks", "tag breaks"),
        ("[url=x]late[/url]\\nparcel_x000D_box", "late parcel box"),
        ("p.Normal {margin:0cm; font-size:11pt;} var shown = null; late", "normal late"),
        ("cafe\u0301 de\u00adliv\u200bery ﬁle ＬＡＴＥ\0box", "café delivery file late box"),
        ("The customer’s parcel didn't arrive; Anna'll wait", "customer parcel arrive anna wait"),
        ("paid $1,200.50 on 3rd at 10:30am for 2hrs, XXXX XX/XX/2019", "paid"),
        ("iOS17 5G 4K Win10 Wi-Fi6 covid-19 C++ C# AT&T", "iOS17 5G 4K Win10 Wi-Fi6 covid-19 c++ c# at&t"),
        ("wi-fi wifi wifi e-mail well-known", "wifi wifi wifi e-mail"),
        ("Due to rain, in order to pay; order due. To order", "rain pay order due order"),
        ("\x1b[1;31mbuild failed\x1b[0m", "build failed"),
        ("sooooo late hahahaha", "late"),
        ("file TWFuIGlzIGRpc3Rpbmd1aXNoZWQsIG5vd/Bvbmx5IGJ5+hpcy/ZWFzb24 broken", "file broken"),
        ("apple,banana,cherry,damson,grape,lemon,mango,olive", "apple banana cherry damson grape lemon mango olive"),
        ("Late parcel.\n\nKind regards,\nSome Name\nExample Trading Ltd", "late parcel"),
        ("Best\ngreat value", "best great value"),
        ("Regards,\nthe parcel is late.\nSent from my iPhone", "parcel late"),
    ],
)
def test_debris_goes_and_words_stay(words, text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    "private",
    [
        "first.last+tag@mail.example.co.uk",
        "ｎａｍｅ＠ｅｘａｍｐｌｅ．ｃｏｍ",
        "rené@example.fr",
        "@some_handle",
        "@某位用户",
        "https://example.com/orders/secret?token=abc&user=name",
        "www.example.shop/secret",
        "example.com/secret-page",
        "+1 (555) 010-0199 x12",
        "tel13800000000",
        "138-0000-0000",
        "4111 1111 1111 1111",
        "11010519491231002X",
        "AB123456C",
        "微信号：some_name88",
    ],
)
def test_contacts_and_identifiers_never_become_words(words, private):
    assert words(f"refund {private} late") == ["refund", "late"]
    assert words(f"申请退款{private}，快递") == ["申请", "退款", "快递"]


@pytest.mark.parametrize("unit", ["<a ", "<!--", "<style>", "a@", "a.", "&amp;", "{a:", "\nregards", "好", "-", "a"])
def test_a_long_run_of_one_thing_is_got_through(unit):
    block = Tokenizer(read_rules(Settings()))([unit * 30_000, "parcel"])
    assert block.tokens.lengths[1] == 1
