"""Finds the rows that repeat an earlier one."""

import numpy as np

_ROWS_AT_ONCE = 2**22


def first_occurrences(digests: np.ndarray) -> np.ndarray:
    """True for each row whose digest no earlier row has. Sorts a part of the digests at a time, to bound memory."""
    first = np.zeros(len(digests), bool)
    parts = min(1 + len(digests) // _ROWS_AT_ONCE, 255)
    part_of = digests.view(np.uint8)[::8] % np.uint8(parts)
    for part in range(parts):
        rows = np.flatnonzero(part_of == part)
        first[rows[np.unique(digests[rows], return_index=True)[1]]] = True
    return first
