"""The log of a fit."""

import logging

from lda_cli.core.log import log
from lda_cli.core.progress import Advance
from lda_cli.core.topics import Step


class Trace:
    def __init__(self, level: int = logging.INFO) -> None:
        self.level = level
        self.advance: Advance = lambda tokens: None  # told of the tokens drawn
        self.steps: list[Step] = []

    def record(self, step: Step, of: int, before: float | None = None) -> None:
        """Delta is the relative change from `before`, which defaults to the phase's last step."""
        if before is None and self.steps and self.steps[-1].phase == step.phase:
            before = self.steps[-1].log_likelihood
        delta = relative_change(before, step.log_likelihood) if before is not None else 0.0
        self.steps.append(step)
        log.log(self.level, "Iter %d/%d | LogLik: %.5f | Delta: %.2e", step.iteration, of, step.log_likelihood, delta)

    def say(self, message: str, *values: object) -> None:
        log.log(self.level, message, *values)


def relative_change(before: float, after: float) -> float:
    return (after - before) / max(abs(before), 1e-12)
