"""The one command."""

import importlib
import pkgutil
import tempfile
from pathlib import Path

import click

from benchmarks import suites
from benchmarks.harness import Bench, Row

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]
FOLDER = click.Path(file_okay=False, path_type=Path, resolve_path=True)


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True))
@click.option("--suite", "chosen", multiple=True, type=click.Choice(SUITES), help="Repeatable. By default, all.")
@click.option("--case", "cases", multiple=True, help="Only the cases whose name holds this text. Repeatable.")
@click.option("--work", type=FOLDER, help="Keep the prepared corpora here, for the next time.")
def main(corpora: Path, chosen: tuple[str, ...], cases: tuple[str, ...], work: Path | None) -> None:
    """Measure each target beside its peer and print Markdown tables. CORPORA is the folder of public corpora."""
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(corpora, work or Path(scratch), Path(scratch), cases)
        for name in chosen or SUITES:
            click.echo(f"\n### {name}\n\n{Row.HEADER}")
            for row in importlib.import_module(f"benchmarks.suites.{name}").measure(bench):
                click.echo(row)


main()
