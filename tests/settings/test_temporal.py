import pytest

from lda_cli.settings.temporal import TemporalSettings


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Asia/Shanghia", "Did you mean Asia/Shanghai"),
        ("Asia/Beijing", "Did you mean Asia/Shanghai"),
        ("new york", "Did you mean America/New_York"),
        ("UTC+9", "Did you mean Asia/Tokyo"),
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
