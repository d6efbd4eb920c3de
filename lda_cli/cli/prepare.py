import click

from lda_cli.cli.stages import stage_command
from lda_cli.core.log import log
from lda_cli.settings.request import Request


@click.command()
@stage_command
def prepare(request: Request) -> None:
    """Run up to the dictionary: load, clean, segment, find phrases.

    Later commands on the same input reuse the result.

    \b
    Example:
      lda prepare tickets.csv
    """
    from lda_cli.pipeline import commands

    corpus = commands.prepare(request).corpus
    log.info(f"Prepared {len(corpus):,} documents: {len(corpus.tokens):,} words, {len(corpus.vocabulary):,} distinct.")
