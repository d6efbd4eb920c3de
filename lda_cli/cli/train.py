import click

from lda_cli.cli.options import export_command
from lda_cli.cli.stages import stage_command
from lda_cli.core.log import log
from lda_cli.settings.request import Request


@click.command()
@stage_command
def train(request: Request) -> None:
    """Run up to training. The model is not in use, and no report changes, until `lda export`.

    `lda run` does both.

    \b
    Example:
      lda train tickets.csv -k 12 && lda export
    """
    from lda_cli.pipeline import commands

    topics = commands.train(request)
    log.info("Trained %d topics. To use them and write the reports, run `%s`.", len(topics), export_command(request))
