"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.sources import limits
from lda_cli.sources.layout.columns import Wanted
from lda_cli.sources.layout.grid import grid_table
from lda_cli.sources.layout.names import listed, require_name
from lda_cli.sources.table import BLOCK_ROWS, Row, Table, cell_text

_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')


class Workbook:
    def __init__(self, file: IO[bytes], name: str, wanted: Wanted) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._name = name
        self._asked = wanted.names
        try:
            if zipfile.is_zipfile(file):
                check_size(file, name)
            file.seek(0)
            self._book = CalamineWorkbook.from_filelike(file)
        except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise _unreadable(name, error) from None
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        chosen = [names[require_name(sheet, names, name, "data.sheet", "sheet")] for sheet in wanted.data.sheet]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.sheets = list(dict.fromkeys(chosen)) or visible
        if not chosen and (hidden := [sheet for sheet in names if sheet not in visible]):
            log.info("%s: left out the hidden sheet(s) %s; data.sheet can name them", name, listed(hidden))

    def table(self, sheet: str) -> Table:
        from python_calamine import CalamineError

        try:
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
        except CalamineError as error:
            raise _unreadable(self._name, error) from None
        rows = cells.iter_rows() if cells.start else iter(())
        return grid_table(_blocks(rows), f"{self._name}, sheet {sheet!r}", self._asked, sheet=sheet)


def _blocks(rows: Iterator[list[Any]]) -> Iterator[list[Row]]:
    size = BLOCK_ROWS // 4  # just over a sample
    while block := [[cell if type(cell) is str else cell_text(cell) for cell in row] for row in islice(rows, size)]:
        yield block


def _unreadable(name: str, error: Exception) -> InputError:
    return InputError(
        f"{name} cannot be opened as a workbook ({error}). Save it again as .xlsx or CSV, with no password; "
        "if it is a zip archive or a Word file, give the text that it holds."
    )


def check_size(file: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"{name} unpacks to over {limits.WORKBOOK_BYTES:,} bytes, the limit for a workbook. Save it as CSV."
            )
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                with archive.open(member) as sheet:
                    _check_extent(sheet, name)


def _check_extent(sheet: IO[bytes], name: str) -> None:
    """One stray cell in a far corner would take gigabytes. The stated extent also counts cells that are only styled."""
    chunk = sheet.read(1 << 16)
    stated = _DIMENSION.search(chunk)
    if stated and 1 < _column_number(stated[1]) * int(stated[2]) <= limits.SHEET_CELLS:
        return
    width = height = 0
    while chunk:
        if cells := _FILLED_CELL.findall(chunk):
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
            height = max(height, int(cells[-1][1]))
        if width * height > limits.SHEET_CELLS:
            raise InputError(
                f"A sheet of {name} spans {height:,} rows and {width:,} columns, over the limit of "
                f"{limits.SHEET_CELLS:,} cells. Delete the stray cells outside the table, or save it as CSV."
            )
        more = sheet.read(1 << 20)
        chunk = more and chunk[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
