"""What every section of setting.conf shares: strictness, and the kinds of value that people type."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


def _as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list) else [value]


T = TypeVar("T")
OneOrMore = Annotated[list[T], BeforeValidator(_as_list)]
Paths = OneOrMore[Path]
Auto = Literal["auto"]
