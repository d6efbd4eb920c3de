import click

from lda_cli.cli.options import start_log, uses_run
from lda_cli.cli.stages import show_topics
from lda_cli.settings.request import Request
from lda_cli.store.meta import Meta
from lda_cli.store.output import OutputFolder


@click.command()
@click.argument("number", required=False, type=int, metavar="[RUN]")
@click.option("--list", "only_list", is_flag=True, help="Show the runs that are kept, and change nothing.")
@uses_run
def rollback(request: Request, number: int | None, only_list: bool) -> None:
    """Go back to an earlier model, with its documents and reports.

    Without RUN, this is the model before the current one, so a second rollback undoes the first. If the published
    model is damaged, it is restored instead.

    \b
    Examples:
      lda rollback --list
      lda rollback 12
    """
    if only_list:
        runs = OutputFolder(request.output_folder).required_runs()
        click.echo(" Run  Trained              Topics  Documents")
        for run in runs:
            meta, mark = Meta.read(run.model_folder), "  current" if run == runs[-1] else ""
            click.echo(f"{run.number:4}  {run.record.trained}  {len(meta.topics):6}  {meta.documents:9,}{mark}")
        return
    from lda_cli.pipeline.rollback import rollback

    start_log(request)
    rollback(request, number)
    show_topics(request)
