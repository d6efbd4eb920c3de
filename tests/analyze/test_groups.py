import numpy as np
import pytest

from lda_cli.analyze.findings import analyse
from lda_cli.analyze.groups.estimates import compare_shares, threshold
from tests.analyze.made_run import IDS, made_run, planted


def breakdown(folder, name, cells):
    return analyse(made_run(folder, *planted(len(cells)), topic_ids=IDS, columns={name: cells})).breakdowns[0]


def compare(shares, codes):
    members = np.eye(codes.max() + 1)[codes].T
    return compare_shares(members.sum(axis=1), members @ shares, members @ shares**2)


def test_chance_seldom_stands_out_and_intervals_cover():
    rng = np.random.default_rng(0)
    alpha = np.array([0.5, 0.2, 0.1, 0.05, 0.05, 0.02, 0.02, 0.01])
    alarms, covered = 0, []
    for _ in range(200):
        figures = compare(rng.dirichlet(alpha, 1000), rng.choice(6, 1000, p=[0.5, 0.3, 0.1, 0.06, 0.025, 0.015]))
        alarms += np.abs(figures.score).max() > threshold(figures.score.size)
        covered.append((figures.low <= alpha / alpha.sum()) & (alpha / alpha.sum() <= figures.high))
    assert alarms <= 10
    assert 0.94 < np.mean(covered) < 0.99


def test_a_planted_difference_stands_out(tmp_path):
    cells = [
        "North" if row % 4 == 0 and row % 3 else ["north ", "South", "ＳＯＵＴＨ", "", "South"][row % 5]
        for row in range(800)
    ]
    result = breakdown(tmp_path, "region", cells)
    assert [group.label for group in result.groups] == ["South", "north", "(blank)"]
    north = {estimate.topic_id: estimate for estimate in result.groups[1].shares}
    rows = [row for row, cell in enumerate(cells) if cell.strip().lower() == "north"]
    assert north[7].value == pytest.approx(planted(800)[1][rows, 0].mean(), abs=1e-4)
    assert north[7].stands_out == 1
    assert north[7].rest < north[7].low < north[7].value < north[7].high
    assert "more common where region is north" in result.highlights[0]
    assert not result.means


def test_a_rating_gives_means_by_topic(tmp_path):
    cells = [
        ["1", "２", "1.0", "n/a", "2 stars"][row % 5] if row % 4 == 1 else str(4 + row % 3 // 2) for row in range(400)
    ]
    result = breakdown(tmp_path, "rating", cells)
    assert (result.means[0].topic_id, result.means[0].value, result.means[0].stands_out) == (2, 1.5, -1)
    assert [group.label for group in result.groups] == ["1", "2", "4", "5", "(blank)"]
    assert "lower" in result.highlights[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("product_id", ["1", "2"]),
        ("area", ["010", "021"]),
        ("product", ["100002795959", "1106432"]),
        ("门店编号", ["7", "8"]),
    ],
)
def test_codes_are_groups_and_have_no_mean(tmp_path, name, values):
    result = breakdown(tmp_path, name, values * 50)
    assert result.mean is None
    assert [group.label for group in result.groups] == values


def test_a_continuous_column_has_means_only(tmp_path):
    result = breakdown(tmp_path, "price", [f"${row * 7.5:,.2f}" for row in range(200)])
    assert not result.groups
    assert result.mean == pytest.approx(7.5 * 99.5)


def test_thousands_of_values_stay_bounded_distinct_and_masked(tmp_path):
    result = breakdown(tmp_path, "customer", [f"user{row}@example.com" for row in range(3000)])
    labels = [group.label for group in result.groups]
    assert len(set(labels)) == len(labels) == 31
    assert "example" not in str(labels)
    assert sum(group.documents for group in result.groups) == 3000


@pytest.mark.parametrize("name", ["shop_phone", "门店电话"])
def test_a_shops_phone_number_is_masked(tmp_path, name):
    result = breakdown(tmp_path, name, ["13800138000", "13900139000"] * 50)
    assert not any("00" in group.label for group in result.groups)
