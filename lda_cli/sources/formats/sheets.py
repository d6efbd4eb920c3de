"""Which sheets of a workbook hold the documents."""

from collections.abc import Iterator
from dataclasses import replace

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.sources.formats.workbook import Workbook
from lda_cli.sources.layout.columns import Columns, UnclearText, Wanted, choose_columns
from lda_cli.sources.layout.names import find_name, listed, name_key
from lda_cli.sources.layout.prose import is_figure
from lda_cli.sources.table import Table


def choose_sheets(book: Workbook, name: str, wanted: Wanted) -> Iterator[tuple[Table, Columns]]:
    """The sheets that the user named, else all that have the text column of the main one."""
    tables = [table for table in map(book.table, book.sheets) if table.sample]
    if wanted.data.sheet or len(tables) < 2:
        yield from ((table, choose_columns(table, wanted)) for table in tables)
        return
    main, columns = _main_sheet(tables, wanted)
    text_names = [main.names[position] for position in columns.text]
    left_out = []
    for table in tables:
        if table is main or _continues(table, main, text_names):
            yield table, choose_columns(table, wanted, text_names)
        else:
            left_out.append(table.sheet or "")
    if left_out:
        log.warning(
            "%s: left out the sheet(s) %s, which are not laid out like %r; data.sheet can name them",
            *(name, listed(left_out), main.sheet),
        )


def _main_sheet(tables: list[Table], wanted: Wanted) -> tuple[Table, Columns]:
    """The sheet with the most text, among those that have the columns which the user named."""
    text_only = replace(wanted, time_field=None, kept={})

    def rank(table: Table) -> tuple[int, int]:
        named = sum(find_name(name, table.names) is not None for name in wanted.names)
        return named, sum(len(cell) for row in table.sample for cell in row if not is_figure(cell))

    failures = []
    for table in sorted(tables, key=rank, reverse=True):
        try:
            return table, choose_columns(table, text_only)
        except InputError as error:
            if wanted.data.text_field or isinstance(error, UnclearText):
                raise
            failures.append(error)
    raise failures[0]


def _continues(table: Table, main: Table, text_names: list[str]) -> bool:
    """A summary can repeat the main sheet's names, but over counts, or beside row labels in an unnamed column."""
    positions = [find_name(name, table.names) for name in text_names]
    if None in positions:
        return False
    cells = [row[position] for row in table.sample for position in positions if position is not None and row[position]]
    shifted = name_key(table.names[0]) == "column1" != name_key(main.names[0])
    figures = sum(map(is_figure, cells))
    return not (cells and (figures > len(cells) / 2 or (shifted and figures > len(cells) / 4)))
