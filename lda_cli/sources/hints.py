"""Columns that would give trends or groups, for a user who has named none."""

from lda_cli.sources.cells.date_spellings import looks_like_date
from lda_cli.sources.layout.columns import Columns
from lda_cli.sources.table import Table

TIME, GROUPS = "temporal.time_field", "data.group_fields"

_DATES_TRIED = 20
_MOST_GROUPS = 12
_ROWS_A_GROUP = 5
_LONGEST_GROUP = 40
_MOST_NAMED = 3


def useful_columns(table: Table, columns: Columns) -> dict[str, list[str]]:
    """For each of the two settings that is not in use, the names that it could take."""
    dates, groups = [], []
    for position in sorted(set(range(len(table.names))).difference(columns.positions)):
        cells = [cell for row in table.sample if (cell := row[position].strip())]
        if 2 * len(cells) <= len(table.sample):
            continue
        if all(map(looks_like_date, cells[:_DATES_TRIED])):
            dates.append(table.names[position])
        elif _are_groups(cells):
            groups.append(table.names[position])
    found = {TIME: dates if columns.time is None else [], GROUPS: [] if columns.kept else groups}
    return {setting: names[:_MOST_NAMED] for setting, names in found.items() if names}


def _are_groups(cells: list[str]) -> bool:
    values = set(cells)
    return 2 <= len(values) <= min(_MOST_GROUPS, len(cells) / _ROWS_A_GROUP) and max(map(len, values)) <= _LONGEST_GROUP


def hint(useful: dict[str, list[str]]) -> str:
    purposes = {TIME: "For trends, set {} to {}.", GROUPS: "To compare groups, set {} to {}."}
    return " ".join(
        purposes[setting].format(setting, " or ".join(repr(name[:80]) for name in names))
        for setting, names in useful.items()
    )
