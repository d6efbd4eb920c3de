"""The lineage events in the terminal, from the record in lineage.json."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from lda_cli.core.labels import EVENTS, LINEAGE_HEADER
from lda_cli.core.printable import clip, one_line
from lda_cli.core.wording import Language
from lda_cli.report.files.lineage import node_label
from lda_cli.report.terminal.layout import WIDEST_NAME, Record, aligned


def lineage_text(lineage: Record) -> str:
    lines = [lineage["summary"], *lineage["notes"]]
    if lineage["events"]:
        rows = [[heading(lineage["language"]) for heading in LINEAGE_HEADER], *_rows(lineage, lineage["language"])]
        lines += ["", *aligned(rows, right={4})]
    return "\n".join(lines)


def _rows(lineage: Record, language: Language) -> Iterator[list[str]]:
    """A line for each topic of an event; and one for all that continue in a window, by their letters alone."""
    topics = lineage["topics"]
    for stop in lineage["windows"]:
        window, continuing = stop["window"], []
        for event in (event for event in lineage["events"] if event["window"] == stop["window"]):
            if event["kind"] == "continuation":
                continuing.append(topics[event["after"][0]]["strand"])
                continue
            kind, similarity = EVENTS[event["kind"]](language), event["similarity"]
            sides = [
                [clip(one_line(node_label(topics[t])), WIDEST_NAME) for t in event[end]] for end in ("before", "after")
            ]
            for before, after in zip_longest(*sides, fillvalue=""):
                yield [window, kind, before, after, f"{similarity:.2f}" if kind and similarity else ""]
                window = kind = ""
        for line in textwrap.wrap(" ".join(sorted(continuing, key=lambda name: (len(name), name))), WIDEST_NAME):
            yield [window, EVENTS["continuation"](language), line, line, ""]
            window = ""
