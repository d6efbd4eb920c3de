"""lineage.json, lineage.csv and the workbook's sheet."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from lda_cli.core.lineage import Lineage
from lda_cli.core.wording import Phrase
from lda_cli.report.files.csv_file import write_csv
from lda_cli.report.terminal.lineage import EVENTS, HEADER, LINEAGE_FILE, LINEAGE_TABLE, label
from lda_cli.report.workbook.sheets import DECIMAL, TEXT, Column, add_sheet

if TYPE_CHECKING:
    from openpyxl import Workbook

    from lda_cli.core.findings import Findings

_SHEET = Phrase("Lineage", "主题演化")


def write_lineage_files(findings: Findings, folder: Path) -> None:
    if findings.lineage:
        record = {"language": findings.language, **vars(findings.lineage)}
        (folder / LINEAGE_FILE).write_bytes(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        write_csv(
            folder / LINEAGE_TABLE, ("window", "event", "from", "to", "similarity"), _rows(findings.lineage, "; ")
        )


def add_lineage_sheet(workbook: Workbook, findings: Findings) -> None:
    if not (findings.lineage and findings.lineage.events):
        return
    window, event, before, after, similarity = HEADER(findings.language).split("|")
    columns = [Column(window, 18, TEXT), Column(event, 16), Column(before, 48, wrap=True), Column(after, 48, wrap=True)]
    rows = ((when, EVENTS[kind](findings.language), *rest) for when, kind, *rest in _rows(findings.lineage, "\n"))
    add_sheet(workbook, _SHEET(findings.language), [*columns, Column(similarity, 12, DECIMAL)], rows)


def _rows(lineage: Lineage, separator: str) -> Iterator[tuple[str, str, str, str, float | None]]:
    for event in lineage.events:
        before, after = (
            separator.join(label(vars(lineage.topics[topic])) for topic in side) for side in (event.before, event.after)
        )
        yield event.window, event.kind, before, after, event.similarity
