"""What a column of `data.group_fields` holds: which groups, and whether its values are quantities."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lda_cli.analyze.run_data import RunData
from lda_cli.core.arrow_arrays import as_numpy
from lda_cli.core.printable import clip, one_line
from lda_cli.core.wording import Phrase

if TYPE_CHECKING:
    import pyarrow as pa

SAMPLE_SLICES, SLICE_ROWS = 200, 500
REMEMBERED_VALUES = 2**15
MOST_GROUPS = 30
MOST_CELLS = 4000  # groups times topics
SCALE_POINTS = 21  # a numeric column with more values than this is continuous

BLANK = Phrase("(blank)", "（空）")
THE_REST = Phrase("(all others)", "（其余）")

_QUANTITY = re.compile(
    r"[$€£¥]? ?([-+]?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d+)?|\d{1,15},\d\d?)"
    r" ?(?:%|星|分|元|点|stars?|/ ?(?:5|10))?"
)
_MISSING = frozenset({"", "-", "na", "n/a", "nan", "null", "none", "无"})
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\s_-])(?:id|no\.?|code|sku|zip|year|version))$|[a-z]I[dD]$"
    r"|(?:号|號|码|碼|コード|版本|年份?|ID)$"
)
_OF_THINGS = re.compile(r"(?i)product|sku|item|article|shop|store|model|商品|产品|產品|製品|店|型号|货号")
_OF_PEOPLE = re.compile(
    r"(?i)phone|tel|mobile|cell|fax|contact|card|account|owner|manager|[电電][话話]|手[机機]|携帯|[联聯連][系絡]|[卡证證]|店[长長主]"
)


@dataclass(frozen=True)
class GroupColumn:
    name: str
    cells: pa.ChunkedArray
    labels: list[str]  # the last is for every value not in `codes`
    codes: dict[str, int]
    numeric: bool

    def read(self, first: int, stop: int, convert: Callable[[str], float]) -> np.ndarray:
        """Some rows' cells as numbers, converting each distinct one once."""
        encoded = self.cells[first:stop].combine_chunks().dictionary_encode()
        return np.array([convert(cell) for cell in encoded.dictionary.to_pylist()])[as_numpy(encoded.indices)]

    def groups(self, first: int, stop: int) -> np.ndarray:
        return self.read(first, stop, lambda cell: self.codes.get(group_key(cell, self.numeric), len(self.labels) - 1))


@lru_cache(REMEMBERED_VALUES)
def quantity(cell: str) -> float:
    """The number in "4", "４", "4.5 stars" or "$1,200", else NaN."""
    match = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", cell[:40]).strip().lower())
    return float(re.sub(r",(?=\d{3})", "", match[1]).replace(",", ".")) if match else np.nan


def shown_value(run: RunData, column: str, cell: str) -> str:
    """Masked, unless it is a bare number in a column of products or shops."""
    is_of_things = _OF_THINGS.search(column) and not _OF_PEOPLE.search(column)
    return cell if is_of_things and cell.strip().isdecimal() else run.hide(cell)


def read_column(run: RunData, name: str) -> GroupColumn:
    cells, language = run.documents.column(name), run.report_language
    seen = _sample(run, cells)
    numeric = _is_numeric(name, seen)
    sizes: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for cell, count in seen.most_common():
        key = group_key(cell, numeric)
        sizes[key] += count
        spellings.setdefault(key, key if numeric else one_line(cell))
    if numeric and len(sizes) > SCALE_POINTS:
        return GroupColumn(name, cells, [], {}, numeric)

    keys = [key for key, _ in sizes.most_common(max(8, min(MOST_GROUPS, MOST_CELLS // len(run.topics.ids))))]
    keys.sort(key=lambda key: (not key, float(key) if numeric and key else 0))
    labels = [clip(shown_value(run, name, spellings[key]), 80) or BLANK(language) for key in keys]
    repeats = Counter(labels)
    labels = [f"{label} #{place}" if repeats[label] > 1 else label for place, label in enumerate(labels, 1)]
    return GroupColumn(
        name, cells, [*labels, THE_REST(language)], {key: code for code, key in enumerate(keys)}, numeric
    )


@lru_cache(REMEMBERED_VALUES)
def group_key(cell: str, numeric: bool) -> str:
    """Values that differ only in case, width or spacing are one group, as are 5 and 5.0."""
    if numeric:
        value = quantity(cell)
        return "" if np.isnan(value) else f"{value:.15g}"
    return one_line(unicodedata.normalize("NFKC", cell)).casefold()


def _sample(run: RunData, cells: pa.ChunkedArray) -> Counter[str]:
    if len(cells) <= SAMPLE_SLICES * SLICE_ROWS:
        return Counter(cells.to_pylist())
    stride = len(cells) // SAMPLE_SLICES
    shifts = np.random.default_rng(run.settings.model.random_state).integers(0, stride - SLICE_ROWS + 1, SAMPLE_SLICES)
    starts = (np.arange(SAMPLE_SLICES) * stride + shifts).tolist()
    return Counter(cell for start in starts for cell in cells[start : start + SLICE_ROWS].to_pylist())


def _is_numeric(name: str, seen: Counter[str]) -> bool:
    filled = {cell.strip(): count for cell, count in seen.items() if cell.strip().lower() not in _MISSING}
    numbers = {cell: count for cell, count in filled.items() if not np.isnan(quantity(cell))}
    if len(numbers) < 2 or sum(numbers.values()) < 0.9 * sum(filled.values()) or _IDENTIFIER.search(name):
        return False
    # Codes give themselves away by leading zeros, or by being long and all of one length.
    lengths = {len(cell) if cell.isdecimal() else 0 for cell in numbers}
    return not any(re.match(r"0\d", cell) for cell in numbers) and min(lengths) < (4 if len(lengths) == 1 else 6)
