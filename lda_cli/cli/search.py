"""`lda search`."""

import re
import sys
from datetime import date, datetime
from typing import get_args

import click

from lda_cli.analyze.search.query import Filters, Method, Query
from lda_cli.cli.options import uses_run
from lda_cli.core.errors import InputError
from lda_cli.settings.request import Request

DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


@click.command()
@click.argument("words", nargs=-1, metavar="[QUERY]...")
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="blend",
    show_default=True,
    help="blend joins tfidf and topics, so it also finds documents that share no word with the query.",
)
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="The most hits."
)
@click.option("--like", multiple=True, metavar="ID", help="Find documents like this one. Repeatable.")
@click.option("--relevant", multiple=True, metavar="ID", help="Move the query towards this document. Repeatable.")
@click.option("--irrelevant", multiple=True, metavar="ID", help="Move it away from this one. Repeatable.")
@click.option("--topic", "topics", multiple=True, type=int, metavar="ID", help="Only with this main topic. Repeatable.")
@click.option("--group", "groups", multiple=True, metavar="COLUMN=VALUE", help="Only in this group. Repeatable.")
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="Only from this day on.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Only up to the end of this day.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each hit: id, score and more.")
@uses_run
def search(
    request: Request,
    words: tuple[str, ...],
    method: Method,
    limit: int,
    like: tuple[str, ...],
    relevant: tuple[str, ...],
    irrelevant: tuple[str, ...],
    topics: tuple[int, ...],
    groups: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    as_json: bool,
) -> None:
    """Rank the documents of the last run by a query, each with a snippet and its topic.

    The query is cleaned and segmented as the documents were. With - it is read from standard input.

    \b
    Examples:
      lda search waiting for a refund
      lda search --like T1042 -n 20
      lda search refund --relevant T17 --irrelevant T93
      lda search refund --topic 3 --group region=north --since 2024-03-01 --json
    """
    from lda_cli.pipeline.search import LONGEST_QUERY, Searcher
    from lda_cli.report.terminal.hits import hit_text
    from lda_cli.report.terminal.layout import safe_json

    typed = (
        sys.stdin.buffer.read(4 * LONGEST_QUERY + 1) if words == ("-",) else " ".join(words).encode(errors="replace")
    )
    query = Query(typed.decode("utf-8-sig", "replace").strip(), like, relevant, irrelevant)
    if not (query.text or like or relevant):
        raise InputError("Give a query, or a document's id with --like or --relevant.")
    filters = Filters(topics, tuple(map(_column_and_value, groups)), _day(since), _day(until))
    searcher = Searcher.open(request)
    for hit in searcher.search(query, method, filters, limit):
        click.echo(safe_json(vars(hit), indent=None) if as_json else hit_text(hit, searcher.run.report_language))


def _column_and_value(group: str) -> tuple[str, str]:
    column, *value = re.split("[=＝]", group, maxsplit=1)
    if not value:
        raise InputError(f"--group {group}: write it as COLUMN=VALUE, such as region=north.")
    return column.strip(), value[0]


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None
