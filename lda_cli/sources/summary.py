"""What was read, for the log and for run.json."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from lda_cli.core.log import log
from lda_cli.sources.files import STANDARD_INPUT_NAME
from lda_cli.sources.layout.columns import Columns
from lda_cli.sources.layout.names import listed
from lda_cli.sources.table import Table


@dataclass
class FileSummary:
    name: str
    format: str = ""
    encoding: str | None = None
    rows: int = 0
    sheets: list[str] = field(default_factory=list)
    text_fields: list[str] = field(default_factory=list)
    id_field: str | None = None
    time_field: str | None = None

    def note_table(self, table: Table, columns: Columns) -> None:
        if table.sheet is not None:
            self.sheets.append(table.sheet)
        self.text_fields = [] if table.plain else [table.names[position] for position in columns.text]
        self.id_field = None if columns.id is None else table.names[columns.id]
        self.time_field = None if columns.time is None else table.names[columns.time]

    def __str__(self) -> str:
        facts = [
            f"text from {listed(self.text_fields)}" if self.text_fields else "a document a line",
            f"ids from {self.id_field!r}" if self.id_field else "ids are row numbers",
            f"sheets {listed(self.sheets)}" if self.sheets else self.encoding,
        ]
        return f"{_counted(self.rows, 'row')} of {self.name}: {'; '.join(filter(None, facts))}"


class Summary:
    def __init__(self) -> None:
        self._files: list[FileSummary] = []
        self._whole_files: dict[str | None, FileSummary] = {}  # one entry an encoding, for what may be a million files
        self._counts: Counter[str] = Counter()
        self._doubts = 0
        self._first_doubt = ""
        self.rows = 0
        self.useful_columns: dict[str, list[str]] = {}

    def add(self, file: FileSummary, counts: dict[str, int], doubt: str, alone: bool) -> None:
        self.rows += file.rows
        self._counts.update(counts)
        self._doubts += bool(doubt)
        self._first_doubt = self._first_doubt or doubt
        if file.format == "document":
            together = FileSummary("text files", file.format, file.encoding, id_field="path")
            self._whole_files.setdefault(file.encoding, together).rows += 1
            return
        self._files.append(file)
        if file.rows:
            nothing_guessed = (file.name, file.format, file.encoding) == (STANDARD_INPUT_NAME, "lines", "utf-8")
            (log.debug if nothing_guessed else log.info)("Read %s", file)
        elif not alone:
            log.warning("%s is empty", file.name)

    def finish(self, counts: dict[str, int]) -> None:
        self._counts.update(counts)
        for encoding, files in self._whole_files.items():
            log.info(
                "Read %s as one document each; ids are their paths; %s", _counted(files.rows, "text file"), encoding
            )
        if self._doubts:
            log.warning(
                "The encoding of %d file(s) is uncertain. %s. If that looks wrong, set data.encoding",
                *(self._doubts, self._first_doubt),
            )

    def to_json(self) -> dict[str, Any]:
        files = [*self._files, *self._whole_files.values()]
        return {
            "rows": self.rows,
            "ids_are_row_numbers": any(file.rows and not file.id_field for file in files),
            **self._counts,
            "useful_columns": self.useful_columns,
            "files": list(map(asdict, files)),
        }


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
