"""The `runtime` section: how the work is done. Nothing here changes a result."""

import re
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt, field_validator

from lda_cli.core.threads import usable_cores
from lda_cli.settings.section import Auto, Section


class RuntimeSettings(Section):
    workers: Auto | PositiveInt = "auto"
    """Threads or processes. `auto` uses every core."""
    scheduler: str | None = None
    """The address of a running Dask scheduler, such as `tcp://host:8786`, whose workers then share the work."""
    batch_size: PositiveInt = 10_000
    """Rows read at a time; fewer if their texts are long."""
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

    @field_validator("scheduler")
    @classmethod
    def _full_address(cls, address: str | None) -> str | None:
        if address and not re.fullmatch(r"([a-z]+://)?[^\s/]+:\d{1,5}/?", address):
            raise ValueError("give the address with its port, such as tcp://host:8786")
        return address and address.rstrip("/")

    @property
    def worker_count(self) -> int:
        return usable_cores() if self.workers == "auto" else self.workers
