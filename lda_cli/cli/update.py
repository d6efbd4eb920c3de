from pathlib import Path

import click

from lda_cli.cli.alerts import exit_on_new_alerts, fail_on_alert_option
from lda_cli.cli.options import PATH, start_log, uses_run
from lda_cli.cli.stages import show_topics
from lda_cli.core.log import log
from lda_cli.settings.request import Request


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="INPUT...")
@click.option("--half-life", metavar="DAYS", help="Fade old documents: they lose half their weight in this time.")
@uses_run
@fail_on_alert_option
def update(request: Request, inputs: tuple[Path, ...], half_life: str | None, fail_on_alert: bool) -> None:
    """Fold new documents into the model, and export again.

    The old files are not needed. Rows that were seen before count once, and the reports cover everything seen.

    \b
    Examples:
      lda update today.csv
      lda update today.csv -m reports/tickets --half-life 90
    """
    from lda_cli.pipeline.update import update

    request = request.with_flags({"update.half_life_days": half_life})
    start_log(request)
    if update(request, inputs):
        show_topics(request)
    else:
        log.info("Nothing is new, so the model and the reports stay as they are.")
    if fail_on_alert:
        exit_on_new_alerts(request)
