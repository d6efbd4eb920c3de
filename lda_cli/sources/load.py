"""Stage 1: files to batches of Documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.sources import limits
from lda_cli.sources.batches import rebatch
from lda_cli.sources.columns import Columns, Wanted
from lda_cli.sources.date_spellings import Order
from lda_cli.sources.dates import DateColumn, Spelled, find_order, unclear_order, unordered_dates
from lda_cli.sources.files import Source, find_sources
from lda_cli.sources.formats import OpenedSource
from lda_cli.sources.garbled import GarbleCheck
from lda_cli.sources.ids import IdCheck
from lda_cli.sources.names import listed
from lda_cli.sources.table import Block, Table


class Loader:
    """Iterating yields every row of the sources, in order."""

    def __init__(self, sources: Sequence[Source], settings: Settings, extra_columns: Sequence[str] = ()) -> None:
        self._sources = sources
        self._settings = settings
        kept = dict.fromkeys(extra_columns, "named in the command") | dict.fromkeys(
            settings.data.group_fields, "data.group_fields"
        )
        self._wanted = Wanted(settings.data, settings.temporal.time_field, kept, settings.text.pretokenized)
        self._unordered_dates = cache(self._scan_dates)
        self._files: list[dict[str, Any]] = []
        self._ids = IdCheck()
        self._id_counts: dict[str, int] = {}

    def __iter__(self) -> Iterator[Documents]:
        with progress("Reading", sum(source.path.stat().st_size for source in self._sources)) as advance:
            yield from self.batches(advance)
        if not self.summary()["rows"]:
            names = (
                self._sources[0].name if len(self._sources) == 1 else f"Each of the {len(self._sources)} input files"
            )
            raise InputError(f"{names} is empty: it has no row of text. Check the file, or data.input_path.")

    def summary(self) -> dict[str, Any]:
        """What was read, once iterating is done."""
        return {
            "rows": sum(file["rows"] for file in self._files),
            "ids_are_row_numbers": any(file["rows"] and not file["id_field"] for file in self._files),
            **self._id_counts,
            "files": self._files,
        }

    def batches(self, advance: Callable[[float], None] = lambda amount: None) -> Iterator[Documents]:
        self._files, self._ids = [], IdCheck()
        pieces = (piece for source in self._sources for piece in self._read(source, advance))
        yield from rebatch(pieces, self._settings.runtime.batch_size)
        self._id_counts = self._ids.report()
        if whole_files := sum(file["rows"] for file in self._files if file["format"] == "document"):
            log.info("Read %s text file(s) as one document each", f"{whole_files:,}")

    def _read(self, source: Source, advance: Callable[[float], None]) -> Iterator[tuple[Documents, bool]]:
        """Blocks of one file, each with whether to pass it on at once."""
        opened = OpenedSource(source, self._wanted, advance)
        garbling = GarbleCheck(source.name)
        dates = DateColumn(source.name, self._settings.temporal.timezone, cache(partial(self._date_order, source)))
        prefix = f"{source.name}:" if len(self._sources) > 1 else ""
        taken: dict[str, Any] = {"rows": 0, "sheets": [], "text_fields": [], "id_field": None, "time_field": None}
        last_number = 0
        for table, columns in opened:
            taken |= _column_names(table, columns)
            taken["sheets"] += [table.sheet] if table.sheet is not None else []
            earlier_sheets = last_number
            for block in table.read(columns.positions):
                if not block.numbers:
                    continue
                cells = dict(zip(columns.positions, block.columns, strict=True))
                numbers = [earlier_sheets + number for number in block.numbers] if earlier_sheets else block.numbers
                last_number = numbers[-1]
                taken["rows"] += len(numbers)
                documents = Documents(
                    [f"{prefix}{number}" for number in numbers]
                    if columns.id is None
                    else self._ids.checked(cells[columns.id], numbers, prefix),
                    garbling.checked(
                        _texts(table, block, [cells[p] for p in columns.text]), block.numbers, table.place
                    ),
                    None if columns.time is None else dates.parse(cells[columns.time], block.numbers, table.place),
                    {name: list(map(str.strip, cells[position])) for name, position in columns.kept.items()},
                )
                yield documents, opened.live
        garbling.report(opened.encoding, alone=opened.format != "document")
        if taken["time_field"]:
            dates.report(taken["time_field"])
        flaws = {"garbled_rows": garbling.lost + garbling.flawed, "unreadable_dates": dates.unreadable}
        self._record({"name": source.name, "format": opened.format, "encoding": opened.encoding} | taken | flaws)

    def _record(self, file: dict[str, Any]) -> None:
        previous = self._files[-1] if self._files else None
        if file["format"] != "document":
            self._files.append(file)
            if file["rows"]:
                log.info("Read %s", _described(file))
            elif len(self._sources) > 1:
                log.warning("%s is empty", file["name"])
        elif previous and (previous["format"], previous["encoding"]) == ("document", file["encoding"]):
            # One entry stands for a run of one-document files, of which there may be a million.
            previous["rows"] += 1
            previous["garbled_rows"] += file["garbled_rows"]
        else:
            self._files.append(file)

    def _date_order(self, source: Source) -> Order:
        """By the file's whole column; or, for a file of a few days, with the help of the other files."""
        if self._settings.data.date_order != "auto":
            return self._settings.data.date_order
        days = self._unordered_dates(source)
        order = find_order(days) or find_order(set().union(*map(self._unordered_dates, self._sources)))
        if order is None:
            raise unclear_order(days, source.name)
        log.info("%s: dates are read with the %s", source.name, order.replace("_", " "))
        return order

    def _scan_dates(self, source: Source) -> set[Spelled]:
        days: set[Spelled] = set()
        with _silenced():
            for table, columns in OpenedSource(source, self._wanted):
                for block in table.read([columns.text[0], columns.time or 0]):
                    days |= unordered_dates(block.columns[1])
        return days


def stream(inputs: Sequence[Path], settings: Settings, extra_columns: Sequence[str] = ()) -> Iterator[Documents]:
    """Ids, texts and `extra_columns`, from a pipe as they arrive. New text need not have dates or groups."""
    data = settings.data.model_copy(update={"group_fields": []})
    temporal = settings.temporal.model_copy(update={"time_field": None})
    bare = settings.model_copy(update={"data": data, "temporal": temporal})
    return Loader(find_sources(inputs), bare, extra_columns).batches()


def _texts(table: Table, block: Block, columns: list[list[str]]) -> list[str]:
    joined: Iterable[str] = columns[0] if len(columns) == 1 else map("\n".join, zip(*columns, strict=True))
    texts = list(map(str.strip, joined))
    if max(map(len, texts)) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(f"{table.place}, row {block.numbers[np.argmax(list(map(len, texts)))]}")
    return texts


def _column_names(table: Table, columns: Columns) -> dict[str, Any]:
    return {
        "text_fields": [] if table.plain else [table.names[position] for position in columns.text],
        "id_field": None if columns.id is None else table.names[columns.id],
        "time_field": None if columns.time is None else table.names[columns.time],
    }


def _described(file: dict[str, Any]) -> str:
    facts = [
        f"text from {listed(file['text_fields'])}" if file["text_fields"] else "a document a line",
        f"ids from {file['id_field']!r}" if file["id_field"] else "ids are row numbers",
        f"sheets {listed(file['sheets'])}" if file["sheets"] else file["encoding"],
    ]
    return f"{file['rows']:,} row(s) of {file['name']}: {'; '.join(filter(None, facts))}"


@contextmanager
def _silenced() -> Iterator[None]:
    """A second look at a file should not repeat its messages."""
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_disabled
