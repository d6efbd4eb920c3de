"""Which rows a search's ids and filters name."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import numpy as np

from lda_cli.analyze.groups.values import group_key, read_column
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.search.query import Filters
from lda_cli.analyze.search.ranking import Keep
from lda_cli.core.arrow_arrays import as_numpy, strings
from lda_cli.core.errors import InputError


def rows_with_ids(run: RunData, flag: str, ids: Sequence[str]) -> list[int]:
    """All rows with these ids. Commas separate ids, unless a document's id holds them."""
    if not ids:
        return []
    import pyarrow.compute as pc

    parts = {typed: [part.strip() for part in typed.split(",") if part.strip()] for typed in map(str.strip, ids)}
    wanted = strings({*parts, *(part for some in parts.values() for part in some)})
    rows = as_numpy(pc.indices_nonzero(pc.is_in(run.documents.arrow["id"], wanted))).tolist()
    found: dict[str, list[int]] = {}
    for row, document_id in zip(rows, run.documents.take(rows).ids, strict=True):
        found.setdefault(document_id, []).append(row)
    meant = [part for typed, some in parts.items() for part in ([typed] if typed in found or not some else some)]
    for document_id in meant:
        if document_id not in found:
            raise InputError(f"{flag}: no document has the id {document_id!r}. documents.csv lists the ids.")
    return sorted({row for document_id in meant for row in found[document_id]})


def row_filter(run: RunData, filters: Filters) -> Keep | None:
    values: dict[str, list[str]] = {}
    for name, value in filters.groups:
        values.setdefault(_column_named(run, name), []).append(value)
    tests = [_in_group(run, column, own) for column, own in values.items()]
    if filters.topics:
        columns = [_topic_column(run, topic_id) for topic_id in filters.topics]
        tests.append(lambda first, stop: np.isin(run.assignments.main(first, stop)[0], columns))
    if filters.since or filters.until:
        tests.append(_in_period(run, filters))
    return (lambda first, stop: np.all([test(first, stop) for test in tests], axis=0)) if tests else None


def _topic_column(run: RunData, topic_id: int) -> int:
    """A topic that a review merged or set aside stands for the one that took it in."""
    for column, home in enumerate(run.topics.ids):
        if topic_id == home or topic_id in run.topics.members[home]:
            return column
    raise InputError(f"--topic: there is no topic {topic_id}. `lda topics` lists the ids.")


def _column_named(run: RunData, name: str) -> str:
    kept = run.documents.column_names
    names = [column for column in kept if group_key(column, False) == group_key(name, False)]
    if not names:
        raise InputError(
            f"--group: the run kept no column {name!r}. "
            + (f"It has {', '.join(kept)}. " if kept else "")
            + "Add it to data.group_fields and run `lda export`."
        )
    return name if name in names else names[0]


def _in_group(run: RunData, name: str, values: list[str]) -> Keep:
    column = read_column(run, name)
    key = partial(group_key, numeric=column.numeric)
    # In a numeric column every word has the key of a blank cell.
    wanted = {key(value) for value in values if key(value) or not value.strip()}
    return lambda first, stop: column.read(first, stop, lambda cell: key(cell) in wanted)


def _in_period(run: RunData, filters: Filters) -> Keep:
    if not run.documents.has_times:
        raise InputError(
            "--since and --until need dates, and the run kept none. Set temporal.time_field and run again."
        )
    if filters.since and filters.until and filters.since > filters.until:
        raise InputError(f"--since {filters.since} is after --until {filters.until}. Swap them.")
    since = np.datetime64(filters.since or date.min, "s")
    before = np.datetime64(filters.until or date.max, "s") + np.timedelta64(1, "D")

    def keep(first: int, stop: int) -> np.ndarray:
        times = run.documents.times(first, stop)
        assert times is not None
        return (times >= since) & (times < before)

    return keep
