from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from lda_cli.cli.options import uses_run
from lda_cli.core.errors import InputError

if TYPE_CHECKING:
    from lda_cli.report.terminal.layout import Record
    from lda_cli.settings.request import Request


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1, the id of "other", is no option
@click.argument("topic_id", metavar="[ID]", required=False, type=int)
@click.option(
    "--words",
    type=click.Choice(["top", "frequent", "exclusive"]),
    default="top",
    show_default=True,
    help="Which words to show: the best blend, the most frequent, or those that other topics use least.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the records of topics.json.")
@uses_run
def topics(request: Request, topic_id: int | None, words: str, as_json: bool) -> None:
    """Show the topics of the last run, or one of them in depth.

    \b
    Examples:
      lda topics
      lda topics 3 --words exclusive
      lda topics --json | jq -r '.[].name'
    """
    from lda_cli.report.terminal.layout import safe_json
    from lda_cli.report.terminal.topics import topic_detail, topics_table
    from lda_cli.store.output import OutputFolder

    OutputFolder(request.output_folder).settle()
    path = request.output_folder / "topics.json"
    try:
        records = json.loads(path.read_bytes())
        if topic_id is None:
            click.echo(safe_json(records) if as_json else topics_table(records, words=words))
        else:
            record = _find(records, topic_id)
            click.echo(safe_json(record) if as_json else topic_detail(record, words=words))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"There are no topics in {path.parent}. Run `lda run`, or name a run's folder with -m."
        ) from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not as a run left it. Run `lda export` to write it again.") from None


def _find(records: list[Record], topic_id: int) -> Record:
    for record in records:
        if record["topic_id"] == topic_id:
            return record
        if topic_id in record["members"]:
            fate = "set aside" if record["topic_id"] < 0 else "merged"
            raise InputError(f"Topic {topic_id} was {fate} in a review. See `lda topics {record['topic_id']}`.")
    raise InputError(f"There is no topic {topic_id}. `lda topics` lists the ids.")
