from datetime import date, datetime

import pytest

from tests.sources.samples import delimited, workbook

TIME = {"time_field": "when"}


@pytest.fixture
def dated(save):
    return lambda *cells, name="a.csv": save(name, delimited([["when", "text"], *([cell, "words"] for cell in cells)]))


SPELLINGS = {
    "2024-03-25T14:05:09": [
        *("2024-03-25 14:05:09", "2024-03-25T14:05:09.123456789", "2024/3/25 14:05:09", "2024.03.25 14:05:09"),
        *(
            "2024年3月25日 14时05分09秒",
            "2024/3/25 下午 2:05:09",
            "２０２４－０３－２５　１４：０５：０９",
            "20240325140509",
        ),
        *("25/03/2024 14:05:09", "25.03.24 14:05:09", "25 Mar 2024 2:05:09 PM", "45376.586910", "'2024-03-25 14:05:09"),
        *("Mon Mar 25 14:05:09 CST 2024", "2024-03-25 14:05:09 JST", "Mar 25, 2024, 2:05:09 PM EST"),
        *("2024/03/25 2:05:09 午後", "R6.3.25 14:05:09", "Mar 25, 2024 @ 14:05:09.123"),
    ],
    "2024-03-25T00:05:00": ["25-03-2024 00.05", "March 25, 2024 12:05 am", "2024年3月25日(月) 午前0時5分"],
    "2024-03-25T00:00:00": ["2024-03-25", "20240325", "45376", "令和6年3月25日", "25-Mar-24", "2024年03月25日 星期一"],
    "2024-03-01T00:00:00": ["2024-03", "2024年3月", "202403", "March 2024"],
    "2024-01-01T00:00:00": ["2024"],
}


@pytest.mark.parametrize("expected", SPELLINGS)
def test_local_spellings_are_never_shifted(expected, dated, load):
    cells = SPELLINGS[expected]
    read = load(dated(*cells), temporal=TIME | {"timezone": "Asia/Shanghai"})
    assert dict(zip(cells, read.times, strict=True)) == dict.fromkeys(cells, expected)


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-07-01T12:30:00Z", "2024-07-01 20:30:00+08:00", "2024-07-01 18:00 +0530", "2024-07-01 12:30:00 UTC"),
        *("1719837000", "1719837000000", "1719837000.5", "1719837000000000000", "2024-07-01 07:30:00-05"),
        *("2024-07-01 20:30:00 +0800 CST", "2024/07/01 8:30:00 下午 GMT+8"),
        *("Mon Jul 01 12:30:00 +0000 2024", "Mon, 01 Jul 2024 12:30:00 GMT", "Mon Jul 01 2024 20:30:00 GMT+0800 (CST)"),
    ],
)
def test_offsets_and_epochs_move_to_the_zone(cell, dated, load):
    assert load(dated(cell), temporal=TIME).times == ["2024-07-01T12:30:00"]
    assert load(dated(cell), temporal=TIME | {"timezone": "America/New_York"}).times == ["2024-07-01T08:30:00"]


def test_date_cells_of_a_sheet(save, load):
    path = save("a.xlsx", workbook(A=[["when", "text"], [datetime(2024, 3, 5, 9, 30), "a"], [date(2024, 3, 6), "b"]]))
    assert load(path, temporal=TIME).times == ["2024-03-05T09:30:00", "2024-03-06T00:00:00"]


@pytest.mark.parametrize(("last", "first_day"), [("13/02/2024", "2024-02-01"), ("2/13/2024 1:00 PM", "2024-01-02")])
def test_the_last_row_can_decide_the_order(last, first_day, dated, load):
    read = load(dated(*["01/02/2024"] * 30_000, last), temporal=TIME)
    assert (read.times[0][:10], read.times[-1][:10]) == (first_day, "2024-02-13")


def test_another_file_can_decide_the_order(dated, load):
    read = load(dated("01/02/2024"), dated("31/01/2024", name="b.csv"), temporal=TIME)
    assert read.times[0] == "2024-02-01T00:00:00"


def test_open_order_is_refused_until_it_is_set(dated, load, refusal):
    path = dated("01/01/2024", "01/02/2024")
    assert "01/02/2024 is ambiguous" in refusal(path, temporal=TIME)
    assert load(path, temporal=TIME, date_order="month_first").times[1] == "2024-01-02T00:00:00"
    assert "year_first" in refusal(dated("24/01/15", "24/01/16"), temporal=TIME)
    assert "mixes dates" in refusal(dated("13/01/2024", "01/14/2024"), temporal=TIME)


def test_dots_put_the_day_first(dated, load):
    assert load(dated("01.02.2024"), temporal=TIME).times == ["2024-02-01T00:00:00"]


def test_rows_without_a_date_are_kept(dated, load, refusal):
    read = load(dated("2024-01-01", "", "NULL", "2024-02-30", "March 5", "2024-01-02"), temporal=TIME)
    assert read.times[1:5] == ["NaT"] * 4
    assert "2 row(s) have no readable date" in read.warnings
    assert "row 4: '2024-02-30'" in read.warnings
    assert "are not dates" in refusal(dated("north", "5", "2024-01-01"), temporal=TIME)
