from pathlib import Path

import click

from lda_cli.cli.options import PATH


@click.command()
@click.argument("folder", default=".", type=PATH, metavar="[DIR]")
def init(folder: Path) -> None:
    """Write commented settings, stopwords and a sample. Your own files are left as they are.

    It also writes or renews setting.schema.json, with which an editor completes and checks the settings.

    \b
    Example:
      lda init topics && cd topics && lda run
    """
    from lda_cli.pipeline.project import create_project

    for kept in create_project(folder):
        click.echo(f"Kept your {kept}", err=True)
    here = folder.resolve() == Path.cwd()
    click.echo(f"Ready. Try the sample with `lda run`{'' if here else f' in {folder}'}.", err=True)
