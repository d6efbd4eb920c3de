"""Many texts as one cleaned array of characters."""

import numpy as np

from lda_cli.text.cleaning.characters import SEPARATOR
from lda_cli.text.cleaning.markup import plain_text
from lda_cli.text.cleaning.noise import find_noise

_BETWEEN = f"\n{SEPARATOR}\n"


class Page:
    """Text t lies between bounds[t] and bounds[t + 1]."""

    def __init__(self, texts: list[str]) -> None:
        joined = _BETWEEN.join(["", *(text.replace(SEPARATOR, " ") for text in texts), ""])
        self.codes, self._fillers = plain_text(joined)
        self.bounds = np.flatnonzero(self.codes == ord(SEPARATOR))
        self.noise = list(find_noise(self.codes))
        for start, end, _ in self.noise:
            self.codes[start:end] = ord("|")

    def in_first_text(self, places: np.ndarray) -> np.ndarray:
        """Where places on the page were in the first text as it was given."""
        taken_out = np.searchsorted(self._fillers - np.arange(len(self._fillers)), places, "right")
        return places + taken_out - len(_BETWEEN)
