"""The one logger that every stage writes to."""

import logging

log = logging.getLogger("lda_trainer")
