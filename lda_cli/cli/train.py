import click

from lda_cli.cli.stages import stage_command
from lda_cli.core.log import log
from lda_cli.settings.request import Request


@click.command()
@stage_command
def train(request: Request) -> None:
    """Run up to training. The published outputs stay as they are until `lda export`.

    \b
    Example:
      lda train tickets.csv -k 12 && lda export
    """
    from lda_cli.pipeline import commands

    log.info("Trained %d topics. `lda export` writes the model and the reports.", len(commands.train(request)))
