"""Blocks of any size to batches of bounded size."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from lda_cli.core.documents import Documents

BATCH_CHARACTERS = 2**22


def rebatch(pieces: Iterable[tuple[Documents, bool]], size: int) -> Iterator[Documents]:
    """A piece that comes with True is urgent, and is passed on without waiting for a full batch.

    So are rows that hold BATCH_CHARACTERS between them, since long texts would make a full batch huge.
    """
    waiting: list[Documents] = []
    count = length = 0
    for piece, urgent in pieces:
        waiting.append(piece)
        count, length = count + len(piece), length + sum(map(len, piece.texts))
        at_once = urgent or length >= BATCH_CHARACTERS
        if count >= size or at_once:
            rows = _joined(waiting)
            ready = count if at_once else count - count % size
            yield from (_sliced(rows, slice(first, first + size)) for first in range(0, ready, size))
            waiting, count = [_sliced(rows, slice(ready, None))], count - ready
            length = sum(map(len, waiting[0].texts))
    if count:
        yield _joined(waiting)


def _joined(pieces: list[Documents]) -> Documents:
    times = [piece.times for piece in pieces if piece.times is not None]
    return Documents(
        list(chain.from_iterable(piece.ids for piece in pieces)),
        list(chain.from_iterable(piece.texts for piece in pieces)),
        np.concatenate(times) if times else None,
        {name: list(chain.from_iterable(piece.columns[name] for piece in pieces)) for name in pieces[0].columns},
    )


def _sliced(rows: Documents, part: slice) -> Documents:
    times = None if rows.times is None else rows.times[part]
    return Documents(
        rows.ids[part], rows.texts[part], times, {name: cells[part] for name, cells in rows.columns.items()}
    )
