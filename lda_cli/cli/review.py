from dataclasses import replace
from pathlib import Path

import click

from lda_cli.cli.options import PATH, start_log, uses_run
from lda_cli.cli.stages import show_topics
from lda_cli.core.log import log
from lda_cli.settings.request import Request, absolute
from lda_cli.store.output import OutputFolder


@click.command()
@click.argument("sheets", nargs=-1, type=PATH, metavar="[FILE]...")
@click.option("--undo", is_flag=True, help="Take the last review back. Repeat it to go further.")
@uses_run
def review(request: Request, sheets: tuple[Path, ...], undo: bool) -> None:
    """Apply filled-in review sheets, and export again.

    Each FILE is someone's copy of topics.xlsx. Scores are averaged, topics below 3 are set aside, and names and merges
    are applied. The result is kept in decisions.yaml in the output folder, which can be edited.

    \b
    Examples:
      lda review output/topics.xlsx
      lda review support.xlsx product.xlsx
      lda review --undo
    """
    if undo == bool(sheets):
        raise click.UsageError("Give the review sheets to apply, or --undo on its own.")
    from lda_cli.pipeline.review import review, undo_review

    if sheets and not request.folder and not OutputFolder(request.output_folder).runs():
        beside = OutputFolder(absolute(sheets[0]).parent)
        request = replace(request, folder=beside.path if beside.runs() else None)
    start_log(request)
    if undo:
        undo_review(request)
    else:
        for conflict in review(request, sheets):
            log.warning("Conflict: %s", conflict)
    show_topics(request)
