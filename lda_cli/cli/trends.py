import shlex
import shutil

import click

from lda_cli.cli.alerts import exit_on_new_alerts, fail_on_alert_option
from lda_cli.cli.options import start_log, uses_run
from lda_cli.core.errors import InputError
from lda_cli.settings.request import Request
from lda_cli.store.files import read_json
from lda_cli.store.output import OutputFolder
from lda_cli.store.publish import RUN_FILE


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print everything as one JSON object.")
@click.option("--lineage", is_flag=True, help="Fit each window on its own: births, splits, merges and deaths.")
@fail_on_alert_option
@uses_run
def trends(request: Request, as_json: bool, lineage: bool, fail_on_alert: bool) -> None:
    """Show how the topics change over time: strengths, rises and falls, patterns, spikes and alerts.

    Works from a stored run and never retrains. With other settings, it also writes the run's reports again.

    \b
    Examples:
      lda trends
      lda trends --set temporal.window_unit=week --set temporal.start_date=2024-03-01
      lda trends --json | jq .spikes
      lda trends --lineage --set lineage.similarity=vectors
    """
    from lda_cli.report.files.lineage import LINEAGE_FILE
    from lda_cli.report.files.trends import TRENDS_FILE
    from lda_cli.report.terminal.lineage import lineage_text
    from lda_cli.report.terminal.trends import trends_text

    request = request.with_flags({"lineage.enabled": lineage or None})
    folder = OutputFolder(request.output_folder)
    folder.settle()
    path = folder.path / (LINEAGE_FILE if lineage else TRENDS_FILE)
    only_looks = not (request.overrides.keys() - {"lineage.enabled"} or fail_on_alert)
    # Someone else's folder, or a copy of its visible files, has the results but no stored run to open.
    if (folder.runs() or not (only_looks and path.exists())) and _changes_settings(request, folder):
        from lda_cli.pipeline.commands import export_again

        start_log(request)
        export_again(request)
    if not path.exists():
        dated = read_json(folder.path / RUN_FILE)["reading"].get("useful_columns", {}).get("temporal.time_field")
        assignment = shlex.quote(f"temporal.time_field={dated[0] if dated else 'COLUMN'}")
        raise InputError(
            f"The run in {folder.path} kept no dates. Name the column that has them, as in "
            f"`lda trends --set {assignment}`, or set temporal.time_field in setting.conf and run again."
        )
    if as_json:
        click.echo(path.read_bytes(), nl=False)
    elif lineage:
        click.echo(lineage_text(read_json(path)))
    else:
        click.echo(trends_text(read_json(path), shutil.get_terminal_size((100, 24)).columns))
    if fail_on_alert:
        exit_on_new_alerts(request, "trends")


def _changes_settings(request: Request, folder: OutputFolder) -> bool:
    from lda_cli.settings.resume import recall, resume

    stored = recall(folder.required_runs()[-1].record.request, folder.path)
    return resume(stored, request, ("temporal", "lineage", "report")).merged() != stored.merged()
