"""Stage 1: files to batches of Documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.sources import limits
from lda_cli.sources.batches import rebatch
from lda_cli.sources.cells.date_order import DateOrders
from lda_cli.sources.cells.dates import DateColumn
from lda_cli.sources.cells.garbled import GarbleCheck
from lda_cli.sources.cells.ids import IdCheck
from lda_cli.sources.cells.labels import Labels
from lda_cli.sources.files import Source, find_sources
from lda_cli.sources.formats.opened import OpenedSource
from lda_cli.sources.hints import hint, useful_columns
from lda_cli.sources.layout.columns import Wanted
from lda_cli.sources.summary import FileSummary, Summary


class Loader:
    """Iterating yields every row of the sources, in order."""

    def __init__(self, sources: Sequence[Source], settings: Settings, extra_columns: Sequence[str] = ()) -> None:
        kept = dict.fromkeys(extra_columns, "the labels or targets; see --label")
        kept |= dict.fromkeys(settings.data.group_fields, "data.group_fields")
        self._sources = sources
        self._settings = settings
        self._wanted = Wanted(settings.data, settings.temporal.time_field, kept, settings.text.pretokenized)
        self._labels = {name: Labels() for name in kept}
        self._date_orders = DateOrders(sources, self._wanted)
        self._summary = Summary()
        self.share_read = 0.0  # of the files' bytes

    def __iter__(self) -> Iterator[Documents]:
        size = sum(source.path.stat().st_size for source in self._sources)
        with progress("Reading", size) as show:

            def advance(amount: float) -> None:
                self.share_read += amount / max(size, 1)
                show(amount)

            yield from self.batches(advance)
        if not self._summary.rows:
            name = self._sources[0].name if len(self._sources) == 1 else "Every input file"
            raise InputError(f"{name} is empty: it has no row of text. Check the file, or data.input_path.")

    def summary(self) -> dict[str, Any]:
        """What was read, once iterating is done."""
        return self._summary.to_json()

    def suggest_columns(self) -> None:
        """Say which other columns would give trends or groups, once iterating is done."""
        if self._summary.useful_columns:
            log.info("%s", hint(self._summary.useful_columns))

    def batches(self, advance: Callable[[float], None] = lambda amount: None) -> Iterator[Documents]:
        """The same rows with no progress bar, and no complaint when there are none."""
        self._summary = Summary()
        ids = IdCheck()
        whole_files = GarbleCheck("The folder of text files")  # its files are judged together, like a table's rows
        pieces = (piece for source in self._sources for piece in self._read(source, ids, whole_files, advance))
        yield from rebatch(pieces, self._settings.runtime.batch_size)
        whole_files.report(None)
        self._summary.finish(ids.report() | {"garbled_rows": whole_files.count})

    def _read(
        self, source: Source, ids: IdCheck, whole_files: GarbleCheck, advance: Callable[[float], None]
    ) -> Iterator[tuple[Documents, bool]]:
        """Blocks of one file, each with whether to pass it on at once."""
        opened = OpenedSource(source, self._wanted, advance)
        file = FileSummary(source.name)
        rows = GarbleCheck(source.name)
        dates = DateColumn(source.name, self._settings.temporal.timezone, lambda: self._date_orders.of(source))
        prefix = f"{source.name}:" if len(self._sources) > 1 else ""
        last_number = sampled = 0
        for table, columns in opened:
            file.note_table(table, columns)
            if not self._summary.rows and len(table.sample) > sampled:
                self._summary.useful_columns, sampled = useful_columns(table, columns), len(table.sample)
            garbling = whole_files if opened.format == "document" else rows
            earlier_sheets = last_number
            for in_sheet, block in table.read(columns.positions):
                if not in_sheet:
                    continue
                cells = dict(zip(columns.positions, block, strict=True))
                numbers = [earlier_sheets + number for number in in_sheet] if earlier_sheets else in_sheet
                last_number = numbers[-1]
                file.rows += len(numbers)
                texts = _texts([cells[position] for position in columns.text], in_sheet, table.place)
                documents = Documents(
                    [f"{prefix}{number}" for number in numbers]
                    if columns.id is None
                    else ids.checked(cells[columns.id], numbers, prefix),
                    garbling.checked(texts, in_sheet, table.place),
                    None if columns.time is None else dates.parse(cells[columns.time], in_sheet, table.place),
                    {name: self._labels[name].unified(cells[position]) for name, position in columns.kept.items()},
                )
                yield documents, opened.live
        rows.report(opened.encoding)
        if file.time_field:
            dates.report(file.time_field)
        file.format, file.encoding = opened.format, opened.encoding
        counts = {"garbled_rows": rows.count, "unreadable_dates": dates.unreadable}
        self._summary.add(file, counts, opened.doubt, alone=len(self._sources) == 1)


def stream(inputs: Sequence[Path], settings: Settings, extra_columns: Sequence[str] = ()) -> Iterator[Documents]:
    """Ids, texts and `extra_columns`, from a pipe as they arrive."""
    return bare_loader(find_sources(inputs), settings, extra_columns).batches()


def bare_loader(sources: Sequence[Source], settings: Settings, extra_columns: Sequence[str]) -> Loader:
    """For text that need not have the run's dates or groups."""
    data = settings.data.model_copy(update={"group_fields": []})
    temporal = settings.temporal.model_copy(update={"time_field": None})
    bare = settings.model_copy(update={"data": data, "temporal": temporal})
    return Loader(sources, bare, extra_columns)


def _texts(columns: list[list[str]], numbers: Sequence[int], place: str) -> list[str]:
    joined: Iterable[str] = columns[0] if len(columns) == 1 else map("\n".join, zip(*columns, strict=True))
    texts = list(map(str.strip, joined))
    longest = max(texts, key=len)
    if len(longest) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(f"{place}, row {numbers[texts.index(longest)]}")
    return texts
