"""Headers, quoting, columns and ids."""

import csv
import json
import random

import pytest

from lda_cli.sources.formats import chunks
from tests.sources.samples import CHINESE, ENGLISH, JAPANESE, NUMBERS, delimited, table, workbook

ROWS = table(ENGLISH)


@pytest.mark.parametrize(
    "rows",
    [
        [["Weekly export of all the support tickets"], [], *ROWS],
        [["Weekly export", "", ""], ["", "", ""], *ROWS],
        [["Exported by", "Support"], ["Period", "2024-03"], [], *ROWS],
        [["", "Customer", ""], *ROWS],
        [["Title"], *ROWS[:3], ["Title"], [name.upper() for name in ROWS[0]], *ROWS[3:]],
        [["Feedback"], *ROWS],
        [["Export of March 2024"], [], ["remarks"], *([text] for text in ENGLISH)],
        [*ROWS, ["Total", "", 10]],
        [["", *row, ""] for row in ROWS],
        [ROWS[0], *([*row, ""] for row in ROWS[1:])],
        ROWS[1:],
        [[text] for text in ENGLISH],
        [["remarks"], *([text] for text in ENGLISH)],
        [["Title"], ["Comment"], *([text] for text in ENGLISH)],
        [["stars", "What would you like us to do better?"], *([3, text] for text in ENGLISH)],
        [["shop", "remarks"], *(["review", text] for text in ENGLISH)],
        [["north", text] for text in ENGLISH],
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_layouts_give_the_same_rows(rows, name, save, load):
    read = load(save(name, delimited(rows) if name == "a.csv" else workbook(A=rows)))
    assert (read.ids, read.texts, read.warnings) == (NUMBERS, ENGLISH, "")


@pytest.mark.parametrize("seed", range(12))
def test_any_quoted_table_survives_any_chunk_and_batch_size(seed, save, load, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chance.randint(150, 400))
    texts = [
        "x" + "".join(chance.choices(["a", "好", " ", ",", ";", '"', "\n"], k=chance.randint(0, 30))) + "y"
        for _ in range(120)
    ]
    rows = [["id", "text", "n"], *([number, text, 1] for number, text in enumerate(texts))]
    content = delimited(rows, chance.choice(",;\t"), quoting=chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
    size = chance.randint(1, 50)
    path = save("a.csv", content.replace("\n", chance.choice(["\n", "\r\n"])), chance.choice(["utf-8", "utf-16"]))
    read = load(path, runtime={"batch_size": size})
    assert read.texts == texts
    assert set(read.sizes[:-1]) == {size}


def test_tab_separated_file_without_quoting(save, load):
    texts = ['"Hello" he said', '"never closed', "plain", 'it is 5"', '"also open']
    read = load(save("a.tsv", "id\ttext\tlabel\n" + "".join(f"{n}\t{text}\tx\n" for n, text in enumerate(texts, 1))))
    assert (read.ids, read.texts, read.warnings) == (NUMBERS, texts, "")


def test_stray_quote_swallows_no_row(save, load, refusal):
    read = load(save("a.csv", 'id,text\n1,"never closed\n2,fine\n3,"said "no" twice"\n4,last\n'))
    assert read.texts == ["never closed", "fine", 'said "no" twice', "last"]
    assert "first line 2" in read.warnings
    assert "line 3" in refusal(save("b.csv", 'id,text,n\n1,fine,2\n2,"cut off'))


def test_unquoted_commas_stay_in_the_text(save, load):
    read = load(save("a.csv", "id,text,shop\n1,late, again,north\n2,fine,south\n3\n"), group_fields="shop")
    assert (read.texts, read.columns["shop"]) == (["late, again", "fine", ""], ["north", "south", ""])
    assert "row 1, have more cells" in read.warnings
    assert "row 3, have fewer cells" in read.warnings
    assert load(save("b.csv", "text\nlate, again, 1,000 times\nfine\n")).texts == ["late, again, 1,000 times", "fine"]


def test_space_after_each_separator(save, load):
    assert load(save("a.csv", 'id, text\n1, "late, again"\n')).texts == ["late, again"]


@pytest.mark.parametrize("texts", [ENGLISH, CHINESE, JAPANESE])
def test_prose_wins_over_canned_replies_names_and_links(texts, save, load):
    reply = "We are sorry to hear that, and will look into it as soon as we possibly can, so thank you for writing"
    rows = [
        [f"User {n}", f"https://example.com/a/{n}", f"{texts[n % 4]} {n}", reply, "東京都千代田区一番町"]
        for n in range(60)
    ]
    read = load(save("a.csv", delimited([["who", "link", "said", "answer", "where"], *rows])))
    assert read.summary["files"][0]["text_fields"] == ["said"]


def test_unclear_text_lists_the_candidates_which_can_be_joined(save, load, refusal):
    path = save("a.csv", delimited([["n", "Liked", "Disliked"], *zip(NUMBERS, ENGLISH, ENGLISH[::-1], strict=True)]))
    assert "several columns that could be the text: 'Liked', 'Disliked'" in refusal(path)
    assert load(path, text_field=["liked", "DISLIKED"]).texts[0] == f"{ENGLISH[0]}\n{ENGLISH[-1]}"


def test_table_without_prose(save, refusal):
    assert "no column of running text" in refusal(save("a.csv", "id,shop,price\n" + "1,north,2\n2,south,3\n" * 5))


def test_names_match_whatever_their_case_and_spacing(save, load, refusal):
    path = save("a.csv", " Ticket No ,Ｂｏｄｙ,Product\u00a0Line,Stance\n7,a,Phone ,x\n8,,PHONE,\n")
    read = load(path, id_field="ticket_no", text_field="body", group_fields="product-line", extra=["STANCE"])
    assert (read.ids, read.texts) == (["7", "8"], ["a", ""])
    assert read.columns == {"STANCE": ["x", ""], "product-line": ["Phone", "Phone"]}
    assert "'prodct line' (data.group_fields). Did you mean 'Product Line'?" in refusal(
        path, group_fields="prodct line"
    )


def test_plain_text_has_no_dates(save, refusal):
    assert "plain text, so it has no column 'day'" in refusal(save("a.txt", "words"), temporal={"time_field": "day"})


def test_repeated_rounded_and_empty_ids_lose_no_row(save, load):
    read = load(save("a.csv", "id,text\n5.70306E+17,a\n5.70306E+17,b\n,c\n3,d\n"))
    assert read.ids == ["5.70306E+17", "5.70306E+17", "row:3", "3"]
    assert [read.summary[key] for key in ("repeated_ids", "rounded_ids", "empty_ids")] == [1, 2, 1]
    assert "Excel has rounded" in read.warnings
    assert "repeat the id" in read.warnings


def test_numbers_in_a_sheet_are_ids_as_typed(save, load):
    read = load(save("a.xlsx", workbook(A=[["id", "text"], [123456789012345, "a"], [1234567890123456789, "b"]])))
    assert read.ids[0] == "123456789012345"
    assert read.summary["rounded_ids"] == 1


@pytest.mark.parametrize("place", [2, 30])
def test_a_row_of_usual_column_names_is_no_header(place, save, load):
    rows = [[f"T-{n}", "Bug", "Staff", f"{ENGLISH[n % len(ENGLISH)]} {n}"] for n in range(40)]
    rows[place][1:3] = ["Complaint", "User"]
    read = load(save("a.csv", delimited([["Ticket", "Type", "From", "Details"], *rows])))
    assert read.texts == [row[3] for row in rows]


def test_a_canned_first_row_keeps_all_its_copies(save, load):
    texts = ["好评", *CHINESE, "好评"]
    assert load(save("a.csv", delimited([[text] for text in texts]))).texts == texts


def test_an_unquoted_comma_before_an_empty_last_cell(save, load):
    read = load(save("a.csv", "id,text,shop\n1,late, and broken,\n2,fine,south,\n"), group_fields="shop")
    assert (read.texts, read.columns["shop"]) == (["late, and broken", "fine"], ["", "south"])


def test_json_lists_with_the_same_fields_are_joined(save, load):
    records = [{"text": text} for text in ENGLISH]
    content = json.dumps({"good": records[:2], "links": [{"href": "next"}], "bad": records[2:]})
    assert load(save("a.json", content)).texts == ENGLISH


@pytest.mark.parametrize("rows", [ROWS, ROWS[1:]])
def test_json_list_of_lists_is_a_table(rows, save, load):
    read = load(save("a.json", json.dumps(rows)))
    assert (read.ids, read.texts) == (NUMBERS, ENGLISH)


def test_a_warning_quotes_no_phone_number(save, load):
    read = load(save("a.csv", delimited(table(["I don\ufffdt get calls on 415-555-0134", *ENGLISH]))))
    assert "[number]" in read.warnings
    assert "555" not in read.warnings.rpartition("row 1")[2]


def test_long_ids_that_all_end_in_zeros_were_rounded(save, load):
    rows = [[6222021234567810 + 130 * n, "a"] for n in range(4)]
    assert load(save("a.xlsx", workbook(A=[["id", "text"], *rows]))).summary["rounded_ids"] == 4
    assert (
        load(save("b.xlsx", workbook(A=[["id", "text"], *rows, [6222021234567811, "b"]]))).summary["rounded_ids"] == 0
    )
