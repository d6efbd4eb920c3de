from pathlib import Path

import click

from lda_cli.cli.options import PATH
from lda_cli.cli.stages import show_topics, stage_command, tidy_option
from lda_cli.settings.request import Request


@click.command()
@stage_command
@tidy_option
@click.option("--gensim", type=PATH, metavar="PATH", help="Also write an LdaModel that plain gensim loads.")
def export(request: Request, tidy: bool, gensim: Path | None) -> None:
    """Write the reports for the model that was just trained.

    Without INPUT this continues the last run, train or update in the output folder, with its documents and flags.
    Settings edited since then take effect, which retrains only if they concern the text or the model.

    \b
    Examples:
      lda export --set postprocess.top_words_per_topic=15
      lda export --tidy --gensim lda.model
    """
    from lda_cli.pipeline import commands

    commands.export_trained(request, tidy, gensim)
    show_topics(request)
