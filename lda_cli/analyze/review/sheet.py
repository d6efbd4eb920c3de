"""Reading one person's Review sheet, as they typed and saved it."""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lda_cli.analyze.review.decisions import CRITERIA, Decision
from lda_cli.analyze.review.stamp import FIELDS, field_digests, read_stamp
from lda_cli.core.errors import InputError
from lda_cli.core.printable import clip, one_line
from lda_cli.core.typed_text import read_typed_text
from lda_cli.sources.formats.delimited import find_layout, split_rows
from lda_cli.sources.formats.workbook import check_size
from lda_cli.sources.layout.names import name_key
from lda_cli.sources.table import cell_text, is_blank

LARGEST_FILE = 50 * 2**20
LARGEST_CSV_MEGABYTES = 10
LONGEST_NAME = 200
LONGEST_NOTE = 2000
HEADER_ROWS = 20

_COLUMNS = {name_key(name): name for name in ("topic_id", "name", *CRITERIA, "merge_into", "notes", "stamp")}
_NOTHING = frozenset({"", "-", "--", "–", "—", "/", "n/a", "na", "none", "no", "无", "否"})
_TOPIC = re.compile(r"(?:topic|主题|主題|t)? ?(?:#|no\.?)? ?(\d{1,9})(?:[.,]0+)?(?:号|\.)?")
_SCORE = re.compile(r"(\d(?:[.,]\d+)?) ?(?:分|星|/ ?5)?")
_GUARDED = re.compile(r"^'(?=[-=+@])")


@dataclass(frozen=True)
class Entry:
    """One row."""

    place: str  # its file and row, for messages
    source: str
    topic_id: int
    typed: Decision
    columns: frozenset[str]  # those that the sheet has
    lineage: str | None  # from its stamp, as is `started_as`
    started_as: list[str] | None

    def changed(self) -> list[str]:
        """Which of FIELDS the reviewer filled in, altered or cleared."""
        before = self.started_as or field_digests(Decision())
        fields = zip(FIELDS, field_digests(self.typed), before, strict=True)
        present = self.columns | ({"scores"} if self.columns.intersection(CRITERIA) else set())
        return [name for name, now, then in fields if now != then and name in present]


class NoReviewSheetError(InputError):
    pass


def read_sheet(path: Path) -> list[Entry]:
    for rows in _grids(path):
        for position, row in enumerate(rows[:HEADER_ROWS]):
            header = [_COLUMNS.get(name_key(cell), "") for cell in row]
            if "topic_id" in header and len(set(header) - {"", "stamp"}) > 1:
                return list(_entries(path, header, rows, position + 1))
    raise NoReviewSheetError(
        f"{path} has no review in it. Fill in the sheet Review of topics.xlsx, or give a table with the column "
        "Topic_ID and any of Name, Relevance, Coherence, Coverage, Merge_Into and Notes."
    )


def _grids(path: Path) -> Iterator[list[list[str]]]:
    try:
        with path.open("rb") as file:
            is_workbook = file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        size = path.stat().st_size
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if size > LARGEST_FILE:
        raise InputError(f"{path} is over {LARGEST_FILE // 2**20} MB. Save the sheet Review in a file of its own.")
    if is_workbook:
        yield from _sheets(path)
    else:
        text = read_typed_text(path, LARGEST_CSV_MEGABYTES) + "\n"
        rows = [row for block in split_rows([text], find_layout(text, ["Topic_ID"]), str(path)) for row in block]
        yield [[_GUARDED.sub("", cell) for cell in row] for row in rows]


def _sheets(path: Path) -> Iterator[list[list[str]]]:
    """The sheet Review. If it was renamed, any that has a column peculiar to a review, or the only one."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            if zipfile.is_zipfile(file):
                check_size(file, str(path))
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        named = [name for name in book.sheet_names if name_key(name) == "review"]
        for name in named or book.sheet_names:
            rows = [
                list(map(cell_text, row))
                for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            ]
            headings = {name_key(cell) for row in rows[:HEADER_ROWS] for cell in row}
            if (
                named
                or headings & {"mergeinto", "relevance"}
                or (len(book.sheet_names) == 1 and "docscount" not in headings)
            ):
                yield rows
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{path} cannot be opened as a workbook ({error}). Save it again, with no password.") from None


def _entries(path: Path, header: list[str], rows: list[list[str]], first: int) -> Iterator[Entry]:
    for column in filter(None, header):
        if header.count(column) > 1:
            raise InputError(f"{path} has two columns named {column.title()}. Give each reviewer a copy of their own.")
    for number, row in enumerate(rows[first:], first + 1):
        cells = dict.fromkeys(_COLUMNS.values(), "") | dict(zip(header, row, strict=False))
        if name_key(cells["topic_id"]) == "topicid" or is_blank(
            [cells[name] for name in header if name not in ("", "topic_id")]
        ):
            continue
        place = f"{path}, row {number}"
        topic_id = _topic(cells["topic_id"], place, "Topic_ID")
        if topic_id is None:
            raise InputError(f"{place} has no Topic_ID. Fill it in, or clear the row.")
        scores = {name: score for name in CRITERIA if (score := _score(cells[name], place, name.title()))}
        name, notes = one_line(cells["name"]), one_line(cells["notes"])
        for column, text, limit in (("Name", name, LONGEST_NAME), ("Notes", notes, LONGEST_NOTE)):
            if len(text) > limit:
                raise InputError(f"{place}: {column} is longer than {limit:,} characters. Shorten it.")
        typed = Decision(name, _topic(cells["merge_into"], place, "Merge_Into"), False, scores, notes)
        lineage, started_as = read_stamp(cells["stamp"]) or (None, None)
        yield Entry(place, str(path), topic_id, typed, frozenset(header), lineage, started_as)


def _plain(cell: str) -> str:
    return one_line(unicodedata.normalize("NFKC", cell[:100])).casefold().removeprefix("'")


def _topic(cell: str, place: str, column: str) -> int | None:
    if _plain(cell) in _NOTHING:
        return None
    if match := _TOPIC.fullmatch(_plain(cell)):
        return int(match[1])
    raise InputError(f"{place}: {column} is “{clip(one_line(cell), 40)}”. It must be one topic's id, such as 3.")


def _score(cell: str, place: str, column: str) -> float | None:
    if _plain(cell) in _NOTHING:
        return None
    match = _SCORE.fullmatch(_plain(cell))
    if match and 1 <= (score := float(match[1].replace(",", "."))) <= 5:
        return score
    raise InputError(f"{place}: {column} is “{clip(one_line(cell), 40)}”. It must be a score from 1 to 5, or empty.")
