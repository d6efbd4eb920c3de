import sys
from pathlib import Path

import click

from lda_cli.cli.options import inputs_argument, reads_settings
from lda_cli.settings.request import INPUT, Request


@click.command()
@inputs_argument
@click.option("--explain", is_flag=True, help="Show every piece of each text, and why it was kept or dropped.")
@reads_settings
def tokens(request: Request, inputs: tuple[Path, ...], explain: bool) -> None:
    """Show each document as cleaned and segmented: a line of space-separated words.

    It reads the given files, else data.input_path, else standard input. Phrases, boilerplate and the dictionary's
    limits depend on a whole corpus and come later; `lda prepare` applies them.

    \b
    Examples:
      lda tokens tickets.csv | head
      echo "The deliveries were late" | lda tokens - --explain
    """
    from lda_cli.core.printable import one_line, width
    from lda_cli.settings.load import load_settings
    from lda_cli.sources.load import stream
    from lda_cli.text.preview import explanations, token_lines

    settings = load_settings(request.with_flags({INPUT: list(inputs)}))
    batches = stream(settings.data.input_path or [Path("-")], settings)
    if not explain:
        for lines in token_lines(batches, settings):
            print("\n".join(map(one_line, lines) if settings.text.pretokenized else lines), flush=True)
        return
    for name, language, pieces in explanations(batches, settings):
        column = min(max((width(piece) for piece, _ in pieces), default=0), 24)
        print(f"Document {one_line(name)} ({language})")
        for piece, fate in pieces:
            print(f"  {piece}{' ' * (column - width(piece))}  {fate}")
        sys.stdout.flush()
