"""Topic modelling from raw text to a report.

>>> model = lda_cli.run("tickets.csv", output="output", k=12)
>>> lda_cli.load_model("output").infer(["my parcel never arrived"])
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lda_cli.api import BusyError, InputError, LdaError, Model, __version__, load_model, run

__all__ = ["BusyError", "InputError", "LdaError", "Model", "__version__", "load_model", "run"]


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module("lda_cli.api"), name)
    raise AttributeError(f"module 'lda_cli' has no attribute {name!r}")
