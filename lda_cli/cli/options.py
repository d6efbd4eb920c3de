"""Flags that commands share.

A command under `reads_settings`, `writes_folder` or `uses_run` receives all of them as one argument, `request`.
"""

from __future__ import annotations

import functools
import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lda_cli.cli.completion import complete_assignment
from lda_cli.core.log import log

if TYPE_CHECKING:
    from lda_cli.settings.request import Request

Command = Callable[..., Any]
PATH = click.Path(path_type=Path, allow_dash=True, readable=False)

_SHARED = [
    click.option("-c", "--config", type=PATH, metavar="FILE", help="The settings file.  [default: ./setting.conf]"),
    click.option(
        "--set",
        "assignments",
        multiple=True,
        metavar="SECTION.KEY=VALUE",
        help="Override a setting.",
        shell_complete=complete_assignment,
    ),
    click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors."),
]


def _with_request(*more_options: Command, on_a_run: bool = False) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(config: Path | None, assignments: tuple[str, ...], quiet: bool, **arguments: Any) -> Any:
            from lda_cli.cli.logs import log_to_console
            from lda_cli.settings.request import Request

            log_to_console(is_quiet())
            try:
                request = Request.read(config, assignments, arguments.pop("folder", None))
                if on_a_run:
                    _mention_unexported_model(request)
                return command(request=request, **arguments)
            except BrokenPipeError:  # the reader has had enough, which click would turn into a failure
                return None

        for option in reversed([*more_options, *_SHARED]):
            call = option(call)
        return call

    return decorate


def _folder_option(*flags: str, about: str) -> Command:
    default = "[default: from the settings, else ./output]"
    return click.option(*flags, "folder", type=PATH, metavar="DIR", help=f"{about}  {default}")


def _mistaken(*flags: str, meant: str) -> Command:
    """A flag of other commands, which people will try here."""

    def refuse(context: click.Context, parameter: click.Parameter, value: str | None) -> None:
        if value is not None and not context.resilient_parsing:
            raise click.UsageError(f"This command has no {flags[0]}. It names the output folder with {meant} DIR.")

    return click.option(*flags, hidden=True, expose_value=False, callback=refuse)


def format_option(command: Command) -> Command:
    """For a line a document. --json is taken too, as in every other command."""
    kinds = click.Choice(["json", "csv"])
    form = click.option("--format", "form", type=kinds, default="json", help="JSON lines (the default) or CSV.")
    return form(click.option("--json", is_flag=True, hidden=True, expose_value=False)(command))


reads_settings = _with_request()
writes_folder = _with_request(
    _folder_option("-o", "--output", about="The output folder."),
    _mistaken("-m", "--model", meant="-o"),
)
uses_run = _with_request(
    _folder_option("-m", "--model", about="The output folder of an earlier run."),
    _mistaken("-o", "--output", meant="-m"),
    on_a_run=True,
)
inputs_argument = click.argument("inputs", nargs=-1, type=PATH, metavar="[INPUT]...")


def export_command(request: Request) -> str:
    """What to type to export into the folder that this command was given."""
    config = ["-c", str(request.file)] if request.file_was_named else []
    folder = ["-o", str(request.folder)] if request.folder else []
    return shlex.join(["lda", "export", *config, *folder])


def _mention_unexported_model(request: Request) -> None:
    from lda_cli.store.output import OutputFolder

    if os.path.exists(OutputFolder(request.output_folder).trained):  # noqa: PTH110 (false in another user's folder)
        log.warning("The model from `lda train` is not in use until you run `%s`.", export_command(request))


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
