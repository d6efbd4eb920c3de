from lda_cli.analyze.names import name_topics


def test_a_name_prefers_phrases_and_repeats_no_word():
    names = name_topics(
        {0: ["card", "fee", "credit_card", "fees", "bank"], 1: ["退款", "申请_退款", "慢", "到账", "银行"]}, {}, set()
    )
    assert names[0] == "credit card / fee / bank"
    assert "慢" not in names[1]
    assert names[1].count("退款") == 1


def test_names_are_distinct_even_for_identical_topics():
    words = ["parcel", "late", "driver", "depot"]
    names = name_topics({0: words, 1: words, 2: words[::-1], 3: words, 4: words}, {}, {"Late / parcel / driver"})
    as_sets = [frozenset(name.split(" / ")) for name in names.values()]
    assert len(set(as_sets)) == 5
    assert frozenset(words[:3]) not in as_sets


def test_a_name_stays_while_its_words_do():
    earlier = {3: "new york / hotel / room", 4: "pizza / cheese / oven"}
    names = name_topics(
        {4: ["pasta", "pizza", "cheese"], 3: ["bed", "night", "room", "hotel", "new_york"]}, earlier, set()
    )
    assert names == {3: earlier[3], 4: "pasta / pizza / cheese"}
