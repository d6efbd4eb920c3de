"""The flag with which alerts set a command's exit code."""

import click

from lda_cli.core.log import log
from lda_cli.core.printable import one_line
from lda_cli.settings.request import Request
from lda_cli.store.output import OutputFolder

ALERT_EXIT_CODE = 3

fail_on_alert_option = click.option(
    "--fail-on-alert",
    is_flag=True,
    help=f"Exit with {ALERT_EXIT_CODE} if there is an alert that this flag has not reported before.",
)


def exit_on_new_alerts(request: Request, reader: str = "run") -> None:
    from lda_cli.pipeline.alerts import take_new_alerts

    messages = take_new_alerts(OutputFolder(request.output_folder), reader)
    for message in messages:
        log.warning("%s", one_line(message))
    if messages:
        raise click.exceptions.Exit(ALERT_EXIT_CODE)
