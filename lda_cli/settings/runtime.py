"""The `runtime` section: how the work is done. Nothing here changes a result."""

import os
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt, field_validator

from lda_cli.settings.section import Auto, Section


class RuntimeSettings(Section):
    workers: Auto | PositiveInt = "auto"
    """Threads or processes. `auto` uses every core."""
    batch_size: PositiveInt = 10_000
    """Rows read at a time."""
    earlier_models: NonNegativeInt = 5
    """How many earlier models, each with its documents, are kept for `lda rollback`."""
    use_gpu: bool = False
    """Must be false: there is no GPU path."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    """The least severe messages to log."""

    @field_validator("use_gpu")
    @classmethod
    def _refuse_gpu(cls, wanted: bool) -> bool:
        if wanted:
            raise ValueError("there is no GPU path; set it to false, and every core of the processor is used")
        return wanted

    @property
    def worker_count(self) -> int:
        if self.workers != "auto":
            return self.workers
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
