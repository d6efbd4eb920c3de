"""lineage.json and lineage.csv."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from lda_cli.core.findings import Findings
from lda_cli.core.lineage import Lineage
from lda_cli.report.files.csv_file import write_csv

LINEAGE_FILE = "lineage.json"


def write_lineage_files(findings: Findings, folder: Path) -> None:
    if lineage := findings.lineage:
        record = {"language": findings.language, **vars(lineage)}
        (folder / LINEAGE_FILE).write_bytes(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        write_csv(folder / "lineage.csv", ("window", "event", "from", "to", "similarity"), event_rows(lineage, "; "))


def event_rows(lineage: Lineage, separator: str) -> Iterator[tuple[str, str, str, str, float | None]]:
    for event in lineage.events:
        before, after = (
            separator.join(node_label(vars(lineage.topics[topic])) for topic in side)
            for side in (event.before, event.after)
        )
        yield event.window, event.kind, before, after, event.similarity


def node_label(topic: dict[str, Any]) -> str:
    return f"{topic['strand']} {topic['name']}"
