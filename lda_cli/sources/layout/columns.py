"""Which columns of a table hold the text, the id, the time and the groups."""

from collections.abc import Sequence
from dataclasses import dataclass

from lda_cli.core.errors import InputError
from lda_cli.settings.data import DataSettings
from lda_cli.sources.layout.names import TEXT_NAMES, find_name, listed, name_key, require_name
from lda_cli.sources.layout.prose import is_prose, word_count
from lda_cli.sources.table import Table

_CLEAR_LEAD = 3  # times the prose of the next column
_NAMED_SHARE = 0.1  # of the most prose, for a column that its name already marks as the text


class UnclearText(InputError):
    """Several columns hold prose."""


@dataclass(frozen=True)
class Wanted:
    """What a caller asks of every table."""

    data: DataSettings
    time_field: str | None
    kept: dict[str, str]  # other columns, each with the setting that asks for it
    pretokenized: bool

    @property
    def names(self) -> list[str]:
        return list(filter(None, [*self.data.text_field, self.data.id_field, self.time_field, *self.kept]))


@dataclass(frozen=True)
class Columns:
    """Positions in one table."""

    text: list[int]
    id: int | None
    time: int | None
    kept: dict[str, int]

    @property
    def positions(self) -> list[int]:
        return list(dict.fromkeys(p for p in [*self.text, self.id, self.time, *self.kept.values()] if p is not None))


def choose_columns(table: Table, wanted: Wanted, text_names: Sequence[str] = ()) -> Columns:
    """`text_names` stands in for data.text_field where another sheet has already shown the text column."""
    if table.plain:
        return _plain_columns(table, wanted)

    def require(name: str, setting: str) -> int:
        return require_name(name, table.names, table.place, setting)

    id_field = wanted.data.id_field
    identifier = require(id_field, "data.id_field") if id_field else find_name("id", table.names)
    time = require(wanted.time_field, "temporal.time_field") if wanted.time_field else None
    kept = {name: require(name, setting) for name, setting in wanted.kept.items()}
    text = [require(name, "data.text_field") for name in text_names or wanted.data.text_field]
    return Columns(text or [find_text_column(table, {identifier, time, *kept.values()})], identifier, time, kept)


def _plain_columns(table: Table, wanted: Wanted) -> Columns:
    asked = ({wanted.time_field: "temporal.time_field"} if wanted.time_field else {}) | wanted.kept
    for name, setting in asked.items():
        raise InputError(
            f"{table.place} is plain text, so it has no column {name!r} ({setting}). "
            "Give a table with that column, or do not ask for it."
        )
    return Columns([table.names.index("text")], find_name("id", table.names), None, {})


def find_text_column(table: Table, taken: set[int | None]) -> int:
    free = [position for position in range(len(table.names)) if position not in taken]
    if len(table.names) == 1:
        return 0
    named = [position for position in free if name_key(table.names[position]) in TEXT_NAMES]
    for position in named:
        if name_key(table.names[position]) == "text" and any(row[position] for row in table.sample):
            return position

    # Each cell counts once, so that canned replies and categories weigh little.
    cells = {position: {row[position] for row in table.sample} - {""} for position in free}
    prose = {position: _prose_words(cells[position]) for position in free}
    most = max(prose.values(), default=0)
    named = [position for position in named if prose[position] >= _NAMED_SHARE * most]
    candidates = sorted(
        named or [position for position in free if prose[position]], key=lambda position: -prose[position]
    )
    if len(candidates) == 1 or (candidates and prose[candidates[0]] >= _CLEAR_LEAD * prose[candidates[1]] > 0):
        return candidates[0]
    worded = [position for position in free if _are_words(cells[position])]
    if not most and len(worded) == 1 and len(cells[worded[0]]) > len(table.sample) / 3:  # too varied for a category
        return worded[0]
    if not most:
        raise InputError(
            f"{table.place} has no column of running text. Its columns are {listed(table.names)}. "
            "To use one or several of them anyway, name them in data.text_field."
        )
    names = [table.names[p] for p in candidates if prose[p] >= _NAMED_SHARE * most]
    raise UnclearText(
        f"{table.place} has several columns that could be the text: {listed(names)}. "
        "Name one in data.text_field, or list several there to join them."
    )


def _prose_words(cells: set[str]) -> float:
    sentences = list(filter(is_prose, cells))
    return sum(map(word_count, sentences)) if len(sentences) >= 0.15 * len(cells) else 0


def _are_words(cells: set[str]) -> bool:
    return sum(word_count(cell) >= 1 for cell in cells) > len(cells) / 2
