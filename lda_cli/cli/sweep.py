import click

from lda_cli.cli.stages import stage_command
from lda_cli.settings.request import Request


@click.command()
@stage_command
def sweep(request: Request) -> None:
    """Run up to the search for the number of topics, and write sweep.csv.

    Lower perplexity is better; higher coherence and diversity are better.

    \b
    Examples:
      lda sweep tickets.csv
      lda sweep --set 'sweep.k_values=[10, 20, 40]'
    """
    from lda_cli.pipeline import commands

    result = commands.sweep(request)
    click.echo("   k  perplexity  coherence  diversity")
    for point in result.points:
        perplexity = "-" if point.perplexity is None else f"{point.perplexity:.1f}"
        mark = "  chosen" if point.k == result.chosen_k else ""
        click.echo(f"{point.k:4}  {perplexity:>10}  {point.coherence:9.3f}  {point.diversity:9.2f}{mark}")
    click.echo(result.reason)
