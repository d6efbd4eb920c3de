"""Watching ids for signs that they no longer tell rows apart. No row is ever dropped for its id."""

import re
from collections.abc import Sequence

import numpy as np

from lda_cli.core.log import log

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")
_PADDED = re.compile(r"\d{15}0+")  # Excel keeps 15 digits; one such id may be chance
_COMPARED_ROWS = 5_000_000  # bounds the memory at 40 MB


def _rounded(ids: list[str]) -> list[str]:
    if len(ids) >= 3 and all(map(_PADDED.fullmatch, ids)):
        return ids
    return list(filter(_ROUNDED.fullmatch, ids)) if "+" in "".join(ids) else []


class IdCheck:
    def __init__(self) -> None:
        self._hashes: list[np.ndarray] = []
        self._compared = 0
        self._rounded = 0
        self._example = ""
        self._missing = 0

    def checked(self, ids: list[str], numbers: Sequence[int], prefix: str) -> list[str]:
        """The ids of one block, with the row's number standing in for an empty one."""
        ids = list(map(str.strip, ids))
        if not all(ids):
            self._missing += ids.count("")
            ids = [cell or f"{prefix or 'row:'}{number}" for cell, number in zip(ids, numbers, strict=True)]
        if rounded := _rounded(ids):
            self._rounded += len(rounded)
            self._example = self._example or rounded[0]
        if compared := ids[: _COMPARED_ROWS - self._compared]:
            self._hashes.append(np.fromiter(map(hash, compared), np.int64, len(compared)))
            self._compared += len(compared)
        return ids

    def report(self) -> dict[str, int]:
        hashes = np.sort(np.concatenate([np.empty(0, np.int64), *self._hashes]))
        repeated = int(np.count_nonzero(hashes[1:] == hashes[:-1]))
        if self._rounded:
            log.warning(
                "%d id(s) look like %s: Excel has rounded them and their last digits are lost. Every row is kept. "
                "To get the real ids, export again with that column as text",
                *(self._rounded, self._example),
            )
        if repeated:
            log.warning("%d row(s) repeat the id of an earlier row. Every row is kept, in order", repeated)
        if self._missing:
            log.warning("%d row(s) have an empty id, and go by their row number", self._missing)
        return {"repeated_ids": repeated, "rounded_ids": self._rounded, "empty_ids": self._missing}
