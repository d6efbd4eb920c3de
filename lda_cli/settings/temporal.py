"""The `temporal` section: topics over time."""

from datetime import date
from typing import Literal

from pydantic import PositiveInt

from lda_cli.settings.section import Section


class TemporalSettings(Section):
    time_field: str | None = None
    """The column that dates a row. Trends are reported when it is set."""
    timezone: str = "UTC"
    """The zone whose clock the windows follow. Times with an offset, and epoch numbers, are converted to it."""
    window_unit: Literal["hour", "day", "week", "month"] = "month"
    """The unit of a window."""
    window_size: PositiveInt = 1
    """Units in a window."""
    start_date: date | None = None
    """The first day to report on."""
    end_date: date | None = None
    """The last day to report on."""
    min_docs: PositiveInt = 100
    """A window with fewer documents is too thin to conclude from."""
