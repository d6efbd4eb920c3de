"""The cells of a column of groups or labels, as people type them."""

import unicodedata

_REMEMBERED = 10_000  # a column with more values than this holds no categories


class Labels:
    def __init__(self) -> None:
        self._first_spellings: dict[str, str] = {}

    def unified(self, cells: list[str]) -> list[str]:
        """Cells that differ only in case, spacing or letter width all take the first spelling seen."""
        spellings = {cell: self._spelling(cell) for cell in dict.fromkeys(cells)}
        return list(map(spellings.__getitem__, cells))

    def _spelling(self, cell: str) -> str:
        cell = " ".join(cell.split())
        key = unicodedata.normalize("NFKC", cell).casefold()
        if len(self._first_spellings) < _REMEMBERED:
            return self._first_spellings.setdefault(key, cell)
        return self._first_spellings.get(key, cell)
