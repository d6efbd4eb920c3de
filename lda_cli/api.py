"""What `import lda_cli` offers. Messages go to the logger `lda_trainer`, and failures raise `LdaError`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from lda_cli.core.errors import BusyError, InputError, LdaError
from lda_cli.core.version import __version__
from lda_cli.pipeline.inference import Model, open_model
from lda_cli.settings.request import INPUT, Request, absolute, flatten

__all__ = ["BusyError", "InputError", "LdaError", "Model", "__version__", "load_model", "run"]

PathLike = str | os.PathLike[str]


def run(
    inputs: PathLike | Sequence[PathLike] = (),
    *,
    output: PathLike | None = None,
    k: int | Literal["auto"] | None = None,
    config: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
    fresh: bool = False,
) -> Model:
    """Do what `lda run` does. `settings` beats the file, as {"model": {"alpha": 0.1}} or {"model.alpha": 0.1}."""
    import scipy.linalg  # noqa: F401 (it brings a BLAS of its own, which the limit below must find loaded)
    from threadpoolctl import threadpool_limits

    from lda_cli.pipeline import commands

    paths = [Path(inputs)] if isinstance(inputs, str | os.PathLike) else [Path(path) for path in inputs]
    request = Request.read(Path(config) if config else None, folder=Path(output) if output else None)
    request = request.with_flags(flatten(settings or {})).with_flags({INPUT: paths, "model.n_topics": k})
    with threadpool_limits(1, "blas"):  # as in the command: their count changes the rounding
        commands.run(request, fresh)
    return open_model(request.output_folder)


def load_model(folder: PathLike) -> Model:
    """Open the model in an output folder, or a model folder on its own."""
    return open_model(absolute(Path(folder)))
