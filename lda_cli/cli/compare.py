from pathlib import Path
from typing import get_args

import click

from lda_cli.cli.options import PATH, reads_settings
from lda_cli.core.comparison import Measure
from lda_cli.settings.request import Request, absolute


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option(
    "--distance",
    type=click.Choice(get_args(Measure), case_sensitive=False),
    default="jensen-shannon",
    show_default=True,
    help="How far apart two topics are. kl is in bits, from A to B; the others run from 0 to 1.",
)
@click.option("--html", "page", type=PATH, metavar="FILE", help="Also write a self-contained page with the heatmap.")
@click.option("--json", "as_json", is_flag=True, help="Print the matches and all distances as one JSON object.")
@reads_settings
def compare(request: Request, a: Path, b: Path, distance: Measure, page: Path | None, as_json: bool) -> None:
    """Set the models of two output folders side by side: best matches, the words that differ, and a heatmap.

    The vocabularies may differ. Topics are taken as they stand after review.

    \b
    Examples:
      lda compare march april
      lda compare march april --distance hellinger --html changes.html
      lda compare march april --json | jq '.matches[] | select(.alike | not)'
    """
    from dataclasses import asdict

    from lda_cli.pipeline.compare import compare_folders, save_page
    from lda_cli.report.terminal.comparison import comparison_text
    from lda_cli.report.terminal.layout import safe_json
    from lda_cli.settings.load import load_settings

    a, b = absolute(a), absolute(b)
    comparison = compare_folders(a, b, distance, load_settings(request).report)
    if page:
        save_page(comparison, a, b, absolute(page))
    click.echo(safe_json(asdict(comparison)) if as_json else comparison_text(comparison))
