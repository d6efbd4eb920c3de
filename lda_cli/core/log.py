"""The one logger that every stage writes to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("lda_trainer")


@contextmanager
def quietly() -> Iterator[None]:
    """Only warnings and errors: for a series of fits, each of which would print its iterations."""
    level = log.level
    log.setLevel(max(level, logging.WARNING))
    try:
        yield
    finally:
        log.setLevel(level)
