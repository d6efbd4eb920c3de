"""`lda trends`, and the flag with which alerts set a command's exit code."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lda_cli.cli.options import start_log, uses_run
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.printable import one_line

if TYPE_CHECKING:
    from lda_cli.settings.request import Request

ALERT_EXIT_CODE = 3

fail_on_alert_option = click.option(
    "--fail-on-alert",
    is_flag=True,
    help=f"Exit with {ALERT_EXIT_CODE} if there is an alert that this flag has not reported before.",
)


@click.command()
@uses_run
@click.option("--json", "as_json", is_flag=True, help="Print everything as one JSON object.")
@click.option("--lineage", is_flag=True, help="Fit each window on its own: births, splits, merges and deaths.")
@fail_on_alert_option
def trends(request: Request, as_json: bool, lineage: bool, fail_on_alert: bool) -> None:
    """Show how the topics change over time: strengths, rises and falls, patterns, spikes and alerts.

    Works from a stored run and never retrains. With other settings, it also writes the run's reports again.

    \b
    Examples:
      lda trends
      lda trends --set temporal.window_unit=week --set temporal.start_date=2024-03-01
      lda trends --json | jq .spikes
      lda trends --lineage --set lineage.similarity=vectors --set lineage.kmeans=true
    """
    from lda_cli.report.terminal.lineage import LINEAGE_FILE, lineage_text
    from lda_cli.report.files.trends import TRENDS_FILE
    from lda_cli.report.terminal.trends import trends_text
    from lda_cli.settings.resume import recall, resume
    from lda_cli.store.files import read_json
    from lda_cli.store.output import OutputFolder

    request = request.with_flags({"lineage.enabled": lineage or None})
    folder = OutputFolder(request.output_folder)
    folder.settle()
    stored = recall(folder.required_runs()[-1].record.request, folder.path)
    if resume(stored, request, ("temporal", "lineage", "report")).merged() != stored.merged():
        from lda_cli.pipeline.commands import export_again

        start_log(request)
        export_again(request)

    path = folder.path / (LINEAGE_FILE if lineage else TRENDS_FILE)
    if not path.exists():
        raise InputError(
            f"The run in {folder.path} kept no dates. Name the column that has them, as in "
            "`lda trends --set temporal.time_field=COLUMN`, or set temporal.time_field in setting.conf and run again."
        )
    if as_json:
        click.echo(path.read_bytes(), nl=False)
    elif lineage:
        click.echo(lineage_text(read_json(path)))
    else:
        click.echo(trends_text(read_json(path), shutil.get_terminal_size((100, 24)).columns))
    if fail_on_alert:
        exit_on_new_alerts(folder.path, "trends")


def exit_on_new_alerts(output_folder: Path, reader: str = "run") -> None:
    """Each alert sets the exit code once, so that last year's spike does not wake someone every night.

    Each `reader` has its own memory: a look with `lda trends` must not silence the nightly run.
    """
    from lda_cli.report.files.trends import ALERTS_FILE
    from lda_cli.store.files import move, read_json, write_json
    from lda_cli.store.meta import Meta
    from lda_cli.store.output import OutputFolder

    output = OutputFolder(output_folder)
    lineage = Meta.verified(output.model).history.lineage  # after --fresh, the same ids mean other topics
    memory = output.private / f"alerts-seen-by-{reader}-{lineage}.json"
    seen = set(read_json(memory)) if memory.exists() else set()
    alerts = {
        f"{alert['kind']} {alert['topic_id']} {alert['window'] if alert['kind'] == 'spike' else ''}": alert["message"]
        for alert in read_json(output_folder / ALERTS_FILE)
    }
    new = [message for key, message in alerts.items() if key not in seen]
    for message in new:
        log.warning("%s", one_line(message))
    # A spike near the threshold can come and go, so spikes are remembered for good.
    remembered = {key for key in seen if key.startswith("spike")} | set(alerts)
    if remembered != seen:
        partial = memory.with_suffix(f".{os.getpid()}")
        write_json(partial, sorted(remembered))
        move(partial, memory)
    if new:
        raise click.exceptions.Exit(ALERT_EXIT_CODE)
