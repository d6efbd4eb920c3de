"""Flags that commands share.

A command under `reads_settings`, `writes_folder` or `uses_run` receives all of them as one argument, `request`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from lda_cli.settings.request import Request

Command = Callable[..., Any]
PATH = click.Path(path_type=Path, allow_dash=True, readable=False)

_SHARED = [
    click.option("-c", "--config", type=PATH, metavar="FILE", help="The settings file.  [default: ./setting.conf]"),
    click.option("--set", "assignments", multiple=True, metavar="SECTION.KEY=VALUE", help="Override a setting."),
    click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors."),
]


def _with_request(*more_options: Command) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(config: Path | None, assignments: tuple[str, ...], quiet: bool, **arguments: Any) -> Any:
            from lda_cli.cli.logs import log_to_console
            from lda_cli.settings.request import Request

            log_to_console(is_quiet())
            try:
                return command(request=Request.read(config, assignments, arguments.pop("folder", None)), **arguments)
            except BrokenPipeError:  # the reader has had enough, which click would turn into a failure
                return None

        for option in reversed([*more_options, *_SHARED]):
            call = option(call)
        return call

    return decorate


reads_settings = _with_request()
writes_folder = _with_request(
    click.option("-o", "--output", "folder", type=PATH, metavar="DIR", help="The output folder.")
)
uses_run = _with_request(
    click.option("-m", "--model", "folder", type=PATH, metavar="DIR", help="The output folder of an earlier run.")
)
inputs_argument = click.argument("inputs", nargs=-1, type=PATH, metavar="[INPUT]...")
topics_option = click.option("-k", "--topics", "k", metavar="N", help="The number of topics, or auto.")


def is_quiet() -> bool:
    """--quiet may stand before or after the command's name."""
    context = click.get_current_context()
    return bool(context.params.get("quiet") or context.find_root().params.get("quiet"))


def start_log(request: Request) -> None:
    """Check the settings and begin the log file. For commands that change the output folder."""
    from lda_cli.cli.logs import log_as_configured
    from lda_cli.settings.load import load_settings

    runtime = load_settings(request).runtime
    level = runtime.log_level if "log_level" in runtime.model_fields_set else None
    log_as_configured(request.file, request.output_folder, level, is_quiet())
