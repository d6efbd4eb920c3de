import random

import pytest

from lda_cli.core.masking import mask

NUMBERS = """\
13800138000|138 0013 8000|138-0013-8000|+86 138 0013 8000|+8613800138000|(+86) 13800138000|１３８００１３８０００
010-12345678|(010) 1234 5678|（０１０）１２３４５６７８|0755 1234567|400-820-8820|138****8000|0086-10-12345678
090-1234-5678|０９０－１２３４－５６７８|０３ー１２３４ー５６７８|03(1234)5678|+81 3 1234 5678|1234 5678 9012
(415) 555-0134|415-555-0134|415.555.0134|1-800-555-0134|+1 (415) 555-0134|4155550134|555-0134|+1.415.555.0134
+44 20 7946 0958|+44 (0)20 7946 0958|020 7946 0958|06 12 34 56 78|06.12.34.56.78|+33 6 12 34 56 78|030/12345678
4111111111111111|4111 1111 1111 1111|4111-1111-1111-1111|3782 822463 10005|6222 0200 1234 5678 901|4111.1111.1111.1111
110101199003074518|11010119900307451X|11010119900307451x|110101 19900307 451X|110101900307451|078-05-1120|078 05 1120
A123456789|K123456(7)|E12345678|QQ 12 34 56 C|DE89 3704 0044 0532 0130 00|GB82WEST12345698765432
138\u00a00013\u00a08000|415–555–0134|138_0013_8000|415\n555\n0134|4111 2024 1999 2001|415 - 555 - 0134"""
ADDRESSES = [
    "a@example.com",
    "first.last+tag@mail.example.co.uk",
    "o'neil@example.org",
    "13800138000@example.cn",
    "ｕｓｅｒ＠ｅｘａｍｐｌｅ．ｊｐ",
    "josé@exämple.es",
    "user[at]example.com",
]
FRAMES = ["{}", "write to {} please", "请联系{}谢谢", "連絡先は{}です。", "see: {}.", "<{}>"]
SPARED = """\
2024-01-31|2024/1/31 10:30:15|31.01.2024|01/31/2024|2024年1月31日|20240131|2019-2024|2021 2022 2023|9:00-18:00
2024-01-31T10:30:15+08:00|2024-01-01 - 2024-01-31|2024-01-01-2024-01-31|2024.01.31|2024-01-31 12 orders
２０２４－０１－３１
$1,299.00|1299.99|¥1999999|1,234,567,890|100000000元|€1 299 000|500-1000|1000-2000|3.14159265358|12345678.90|+12.5%
v10.0.19045.3803|10.0.19045.3803|120.0.6099.109|iOS 17.2.1|1.2.3-4|order 123456|1 2 3 4 5 6 7 8 9 10
@support|a@b|5 @ 3.50"""


@pytest.mark.parametrize("frame", FRAMES)
def test_numbers_and_addresses_are_masked_whole(frame):
    numbers = NUMBERS.replace("415\n555\n0134", "415\r555\r0134").replace("\n", "|").split("|")
    for secret, label in [*((number, "[number]") for number in numbers), *((a, "[email]") for a in ADDRESSES)]:
        assert mask(frame.format(secret)) == frame.format(label), secret


def test_dates_prices_and_versions_are_spared():
    for text in SPARED.replace("\n", "|").split("|"):
        for frame in ("{}", "it was {} then", "当时是{}左右"):
            assert mask(frame.format(text)) == frame.format(text)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("2024-01-31 13800138000", "2024-01-31 [number]"),
        ("13800138000 2024-01-31", "[number] 2024-01-31"),
        ("电话62345678，订单62345678", "电话[number]，订单62345678"),
        ("tel13800138000or13900139000", "tel[number]or[number]"),
        ("(4155550134)", "([number])"),
        ("'a@example.com'", "'[email]'"),
        ("a@example.com,b@example.com。Thanks", "[email],[email]。Thanks"),
        ("paid $25 415-555-0134", "paid $25 [number]"),
        ("v13800138000", "v[number]"),
    ],
)
def test_neighbours_are_left_alone(text, masked):
    assert mask(text) == masked


def test_no_mobile_number_survives_any_neighbours():
    rng = random.Random(0)
    pieces = [
        "",
        " ",
        "。",
        ".",
        "-",
        "/",
        "(",
        ")",
        "2024-01-31",
        "10:30",
        "$5",
        "3.5",
        "v1.2",
        "元",
        "%",
        "号",
        "x",
        "12",
    ]
    for _ in range(3000):
        number = rng.choice(["13847269510", "138-4726-9510", "138 4726 9510"])
        text = rng.choice(pieces) + rng.choice(" ，:") + number + rng.choice(" ，。") + rng.choice(pieces)
        assert not any(part in mask(text) for part in ("138", "4726", "9510")), text


def test_long_runs_finish():
    for piece in ("1", "1 ", "1.", "a", "a.", "a@", "@a.", "(", "1(", "$1 ", "AB12 "):
        assert len(mask("1234567 @ " + piece * 30_000)) < 200_000


@pytest.mark.parametrize(
    "text",
    ["13800138000.0", "4155550134.0", "1.13800138000", "13800138000.3天", "415-555-0134 €20", "078-05-1120 25.00"],
)
def test_a_figure_beside_a_number_does_not_spare_it(text):
    assert not any(part in mask(text) for part in ("0138", "555", "1120"))
