"""What the commands that run stages share."""

import functools
from pathlib import Path
from typing import Any

import click

from lda_cli.cli.options import Command, inputs_argument, is_quiet, start_log, writes_folder
from lda_cli.core.printable import one_line
from lda_cli.settings.request import INPUT, Request
from lda_cli.store.files import read_json

TOPICS_SHOWN = 25

tidy_option = click.option("--tidy", is_flag=True, help="Also write long topic-word and document-topic tables.")


def stage_command(command: Command) -> Command:
    """Give a command INPUT, -k and the shared flags, as one `request`, and start the log."""

    @inputs_argument
    @click.option("-k", "--topics", "k", metavar="N", help="The number of topics, or auto.")
    @writes_folder
    @functools.wraps(command)
    def call(request: Request, inputs: tuple[Path, ...], k: str | None, **arguments: Any) -> Any:
        request = request.with_flags({INPUT: list(inputs), "model.n_topics": k})
        start_log(request)
        return command(request, **arguments)

    return call


def show_topics(request: Request) -> None:
    from lda_cli.report.terminal.topics import topics_table

    if not is_quiet():
        folder = request.output_folder
        click.echo(topics_table(read_json(folder / "topics.json"), limit=TOPICS_SHOWN))
        shown = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
        click.echo(one_line(f"To read more, open {shown / 'report.html'} or {shown / 'topics.xlsx'}."), err=True)
