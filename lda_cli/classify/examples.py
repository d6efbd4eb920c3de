"""The rows to learn from: labelled ones, and unlabelled text. Of a large input, a random sample."""

import heapq
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lda_cli.classify.grams import SPELT_CHARACTERS
from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.settings.schema import Settings
from lda_cli.sources.cells.labels import Labels
from lda_cli.sources.layout.names import listed
from lda_cli.sources.table import EMPTY_MARKS

MOST_LABELS = 300
ROOM = 25_000_000  # for the values of all features, in each of the two samples; fitting takes some 55 bytes for each
_DENSE_VALUES, _ENCODER_VALUES = 250, 400  # of a row, roughly
NEUTRAL_NAMES = ("none", "neutral", "neither", "中立", "中性", "无", "なし")
_ALWAYS_KEPT = 20  # rows of each label and target, so that sampling loses no rare one

Row = tuple[str, str, str]  # text, label and target


class Spellings:
    """Matches cells to known values, whatever their case and spacing."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._labels = Labels()
        self(list(known))

    def __call__(self, cells: list[str]) -> list[str]:
        # A column of numbers with empty cells is often saved as 1.0.
        return self._labels.unified([re.sub(r"^(-?\d+)\.0+$", r"\1", cell) for cell in cells])


class LabelSpellings(Spellings):
    """Also empties the cells that only say that they are empty."""

    _told = False

    def __call__(self, cells: list[str]) -> list[str]:
        marks = {cell for cell in set(cells) if cell.strip().casefold() in EMPTY_MARKS}
        if marks and not self._told:
            log.warning("Rows labelled %s count as unlabelled. If that is a class, give it another name.", min(marks))
            self._told = True
        return super().__call__(["" if cell in marks else cell for cell in cells])


class Sample:
    """Random rows, as many as there is room for, in their order."""

    def __init__(self, settings: Settings) -> None:
        self._random = random.Random(settings.model.random_state)
        self._dense = _DENSE_VALUES + _ENCODER_VALUES * bool(settings.classify.encoder)
        self._heap: list[tuple[float, int, int, Row]] = []
        self._used, self._cut = 0, 0.0
        self.seen = 0

    def add(self, row: Row, keep: bool = False) -> None:
        self.seen += 1
        if (rank := self._random.random() + keep) < self._cut:
            return
        size = self._dense + 4 * min(len(row[0]), SPELT_CHARACTERS) + len(row[0]) // 3
        heapq.heappush(self._heap, (rank, self.seen, size, row))
        self._used += size
        while self._used > ROOM and self._heap[0][0] < 1:
            self._cut, _, size, _ = heapq.heappop(self._heap)
            self._used -= size

    def rows(self) -> list[Row]:
        return [entry[3] for entry in sorted(self._heap, key=lambda entry: entry[1])]


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    classes: np.ndarray  # each text's place in `labels`
    targets: list[str]  # "" without a column of targets
    labels: list[str]
    unlabelled: list[str]

    def neutral(self, named: str | None, guess: bool) -> int | None:
        """The class of the texts that take no stance."""
        wanted = [named] if named else NEUTRAL_NAMES if guess else []
        if found := [name for name in Spellings(self.labels)(list(wanted)) if name in self.labels]:
            return self.labels.index(found[0])
        if named:
            raise InputError(f"--neutral {named}: no row has that label. The labels are {listed(self.labels)}.")
        if guess:
            log.info("No label looks neutral, so there is one stage. To name such a label, use --neutral.")
        return None


def gather(
    batches: Iterable[Documents], label: str, target: str | None, more: Iterable[str], settings: Settings
) -> Examples:
    """`more` is further unlabelled text."""
    labelled, unlabelled = Sample(settings), Sample(settings)
    label_spellings, target_spellings = LabelSpellings(), Spellings()
    counts: Counter[str] = Counter()
    by_target: dict[str, Counter[str]] = defaultdict(Counter)
    for batch in batches:
        targets = target_spellings(batch.columns[target]) if target else [""] * len(batch)
        rows = zip(batch.texts, label_spellings(batch.columns[label]), targets, strict=True)
        for id_, row in zip(batch.ids, rows, strict=True):
            if row[0] and row[1]:
                if target and not row[2]:
                    raise InputError(f"Row {id_} has a label but no {target}. Fill that in, or empty its label.")
                counts[row[1]] += 1
                by_target[row[2]][row[1]] += 1
                labelled.add(row, keep=by_target[row[2]][row[1]] <= _ALWAYS_KEPT)
            elif row[0]:
                unlabelled.add(row)
        if len(counts) > MOST_LABELS:
            raise InputError(f"{label} has over {MOST_LABELS} different labels, the limit. Check --label.")
        if len(by_target) > MOST_LABELS:
            raise InputError(f"{target} has over {MOST_LABELS} different targets, the limit. Check --target.")
    _check(counts, label)
    for text in filter(None, more):
        unlabelled.add((text, "", ""))
    texts, names, targets = map(list, zip(*labelled.rows(), strict=True))
    if len(texts) < labelled.seen:
        log.info("Training on a random %s of the %s labelled rows.", f"{len(texts):,}", f"{labelled.seen:,}")
    labels, known = sorted(counts), set(texts)
    others = [text for text in dict.fromkeys(row[0] for row in unlabelled.rows()) if text not in known]
    return Examples(texts, np.array([labels.index(name) for name in names]), targets, labels, others)


def openings(texts: list[str]) -> list[str]:
    """The start of each of a few thousand texts, evenly spread."""
    return [text[:500] for text in texts[:: len(texts) // 5000 + 1]]


def _check(counts: Counter[str], column: str) -> None:
    if not counts:
        raise InputError(f"No row has both text and a label in {column}. Label a few rows of each class.")
    if len(counts) == 1:
        raise InputError(f"Every label in {column} is {listed(list(counts))}. Label some rows of another class too.")
    if lone := [name for name, count in counts.items() if count == 1]:
        log.warning("These labels have one example each: %s. Check their spelling, or label more rows.", listed(lone))
