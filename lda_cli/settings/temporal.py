"""The `temporal` section: topics over time."""

import re
from datetime import date
from difflib import get_close_matches
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from lda_cli.settings.section import Section


class TemporalSettings(Section):
    time_field: str | None = None
    """The column that dates a row. Trends are reported when it is set."""
    timezone: str = "UTC"
    """The zone whose clock the windows follow, such as Asia/Shanghai. Times with an offset, and epoch numbers, are
    converted to it; other times are taken as written."""
    window_unit: Literal["hour", "day", "week", "month"] = "month"
    """The unit of a window. A week starts on Monday."""
    window_size: Annotated[int, Field(ge=1, le=10_000)] = 1
    """Units in a window: 3 months make a quarter."""
    start_date: date | None = None
    """The first day to report on. Earlier rows still shape the topics."""
    end_date: date | None = None
    """The last day to report on, all of it."""
    min_docs: PositiveInt = 100
    """A window with fewer documents is too thin to conclude from."""

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        from zoneinfo import ZoneInfo, available_timezones

        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            zones = sorted(available_timezones(), reverse=True)
        by_name = {zone.lower(): zone for zone in zones}
        typed = name.strip().lower().replace(" ", "_")
        if typed in by_name:
            return by_name[typed]
        by_name |= {zone.rpartition("/")[2].lower(): zone for zone in zones} | _USUAL_NAMES
        near = [key for key in (typed, typed.rpartition("/")[2]) if key in by_name]
        near += get_close_matches(typed, by_name, n=1, cutoff=0.8)
        advice = f"The nearest is {by_name[near[0]]}" if near else "Name a region and city, such as Asia/Shanghai"
        raise ValueError(f"there is no such time zone. {advice}")

    @field_validator("start_date", "end_date", mode="before")
    @classmethod
    def _year_first(cls, value: object) -> object:
        """Also 2024/1/31, 2024年1月31日 and 20240131."""
        typed = re.fullmatch(r"(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d)(\d\d))", str(value).strip())
        if typed:
            return date(*(int(part) for part in typed.groups() if part))
        if isinstance(value, date | None):
            return value
        raise ValueError("write the year first, as in 2024-01-31")

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if self.start_date and self.end_date and self.start_date > self.end_date:
            raise ValueError(f"start_date {self.start_date} is after end_date {self.end_date}. Swap them")
        return self


# What people type for zones that the time zone database lists under other names.
_USUAL_NAMES = {
    **dict.fromkeys(["beijing", "china", "北京", "utc+8", "gmt+8", "+08:00"], "Asia/Shanghai"),
    **dict.fromkeys(["jst", "utc+9", "gmt+9", "+09:00"], "Asia/Tokyo"),
    **dict.fromkeys(["pst", "pdt"], "America/Los_Angeles"),
}
