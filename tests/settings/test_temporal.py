import pytest

from lda_cli.settings.temporal import TemporalSettings


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Asia/Shanghia", "The nearest is Asia/Shanghai"),
        ("Asia/Beijing", "The nearest is Asia/Shanghai"),
        ("new york", "The nearest is America/New_York"),
        ("UTC+9", "The nearest is Asia/Tokyo"),
        ("Asia", "Name a region and city"),
        ("", "Name a region and city"),
    ],
)
def test_an_unknown_time_zone_gets_advice(typed, advice):
    with pytest.raises(ValueError, match=advice):
        TemporalSettings(timezone=typed)


def test_the_case_of_a_time_zone_does_not_matter():
    assert TemporalSettings(timezone="asia/tokyo").timezone.lower() == "asia/tokyo"


def test_the_range_must_not_run_backwards():
    with pytest.raises(ValueError, match="after end_date"):
        TemporalSettings(start_date="2024-02-01", end_date="2024-01-31")


@pytest.mark.parametrize("typed", ["2024-01-31", "2024/1/31", "2024年1月31日", "20240131"])
def test_dates_as_people_type_them(typed):
    assert str(TemporalSettings(end_date=typed).end_date) == "2024-01-31"
