import click

from lda_cli.cli.alerts import exit_on_new_alerts, fail_on_alert_option
from lda_cli.cli.stages import show_topics, stage_command, tidy_option
from lda_cli.settings.request import Request


@click.command()
@stage_command
@click.option("--fresh", is_flag=True, help="Take nothing from earlier runs. Their decisions are saved aside.")
@tidy_option
@fail_on_alert_option
def run(request: Request, fresh: bool, tidy: bool, fail_on_alert: bool) -> None:
    """Find the topics in your text and write the reports.

    INPUT is a file, a folder, a glob, or - for standard input; by default, data.input_path. In a folder that holds a
    model, topics keep their ids, names and reviews, and stages whose input and settings are unchanged are reused.

    \b
    Examples:
      lda run tickets.xlsx
      lda run 'exports/*.csv' -k 12 -o reports/march
      lda run reviews.csv --set temporal.time_field=date --set data.group_fields=rating
      lda run -c /srv/topics/setting.conf --quiet --fail-on-alert
    """
    from lda_cli.pipeline import commands

    commands.run(request, fresh, tidy)
    show_topics(request)
    if fail_on_alert:
        exit_on_new_alerts(request)
