"""Telling a file's format, by its content first and its name second, and opening its tables."""

import io
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from lda_cli.core.errors import InputError
from lda_cli.sources.files import DELIMITED_SUFFIXES, JSON_SUFFIXES, WORKBOOK_SUFFIXES, Source
from lda_cli.sources.formats.chunks import read_chunks
from lda_cli.sources.formats.decoding import DecodedText
from lda_cli.sources.formats.delimited import find_layout, split_rows
from lda_cli.sources.formats.json_records import json_table, looks_like_json
from lda_cli.sources.formats.parquet import parquet_table
from lda_cli.sources.formats.plain import document_table, lines_table
from lda_cli.sources.formats.sheets import choose_sheets
from lda_cli.sources.formats.workbook import Workbook
from lda_cli.sources.layout.columns import Columns, Wanted, choose_columns
from lda_cli.sources.layout.grid import grid_table
from lda_cli.sources.table import Table

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET_STARTS = (b"PAR1\x15", b"PAR1\x19")
_FOREIGN_STARTS = {
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich-text file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3\0": "a database",
    **dict.fromkeys(
        [b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd", b"\x1f\x8b"], "an archive"
    ),
}


class OpenedSource:
    """Iterating yields each table of a file, with the columns to take from it."""

    def __init__(self, source: Source, wanted: Wanted, advance: Callable[[float], None] = lambda amount: None) -> None:
        self._source = source
        self._wanted = wanted
        self._advance = advance
        self._text: DecodedText | None = None
        self.format = ""
        self.live = False  # a pipe, whose rows should be passed on as they come

    @property
    def encoding(self) -> str | None:
        return self._text.encoding if self._text else None

    @property
    def doubt(self) -> str:
        return self._text.doubt if self._text else ""

    def __iter__(self) -> Iterator[tuple[Table, Columns]]:
        name = self._source.name
        with self._source.open() as file:
            self.live = not file.seekable()
            chunks = read_chunks(file, name, self._advance)
            head = next(chunks, b"")
            _refuse_foreign(head, name)
            chunks = chain([head], chunks)
            if head.startswith(_WORKBOOK_STARTS):
                self.format = "workbook"
                book = Workbook(self._whole(file, head, chunks), name, self._wanted)
                yield from choose_sheets(book, name, self._wanted)
                return
            if head.startswith(_PARQUET_STARTS):
                self.format = "parquet"
                table = parquet_table(self._whole(file, head, chunks), name)
            else:
                self._text = DecodedText(chunks, name, self._wanted.data.encoding)
                self.format, table = self._text_table(self._text)
            if table.plain or table.sample:
                yield table, choose_columns(table, self._wanted)

    def _whole(self, file: IO[bytes], head: bytes, chunks: Iterator[bytes]) -> IO[bytes]:
        """Formats that are read from their end need a real file, or else all their bytes."""
        if not self.live and file.tell() == len(head) and file.seek(0) == 0:
            if file.read(4) == head[:4]:
                return file
            file.seek(len(head))
        whole = io.BytesIO()
        whole.writelines(chunks)
        return whole

    def _text_table(self, text: DecodedText) -> tuple[str, Table]:
        name, suffix, asked = self._source.name, self._source.suffix, self._wanted.names
        blocks = iter(text)
        head = next(blocks, "")
        blocks = chain([head], blocks)
        named_table = suffix in DELIMITED_SUFFIXES | WORKBOOK_SUFFIXES  # many systems call their CSV exports .xls
        if suffix in WORKBOOK_SUFFIXES | {".xml", ".fods"} and head.lstrip().startswith(("<", "MIME-Version")):
            raise InputError(f"{name} is a web page or XML, not a workbook. Open it in Excel and save it as .xlsx.")
        if suffix == ".parquet" and head:
            raise InputError(f"{name} is not a Parquet file. Export it again, or give it the extension of its format.")
        guess = not (self._wanted.pretokenized and suffix in (".txt", ".text"))
        whole_file = self._source.in_folder and not named_table
        if suffix in JSON_SUFFIXES or (guess and not whole_file and looks_like_json(head)):
            return "json", json_table(blocks, name, asked, by_line=suffix in JSON_SUFFIXES - {".json"}, live=self.live)
        if named_table or (guess and (not whole_file or "\t" in head.partition("\n")[0])):
            layout = find_layout(head, asked)
            if named_table or layout.certain:
                return "delimited", grid_table(
                    split_rows(blocks, layout, name), name, asked, separator=layout.separator, live=self.live
                )
        return ("document", document_table(blocks, name)) if whole_file else ("lines", lines_table(blocks, name))


def _refuse_foreign(head: bytes, name: str) -> None:
    kinds = [kind for start, kind in _FOREIGN_STARTS.items() if head.startswith(start)]
    if head[257:263] in (b"ustar\0", b"ustar "):
        kinds.append("an archive")
    if kinds:
        raise InputError(f"{name} is {kinds[0]}. Give the text that it holds, as plain text, CSV, JSON or a workbook.")
