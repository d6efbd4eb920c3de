"""The sheet of births, splits, merges and deaths."""

from openpyxl import Workbook

from lda_cli.core import labels
from lda_cli.core.findings import Findings
from lda_cli.report.files.lineage import event_rows
from lda_cli.report.workbook.sheets import DECIMAL, TEXT, Column, add_sheet


def add_lineage_sheet(workbook: Workbook, findings: Findings) -> None:
    language, lineage = findings.language, findings.lineage
    if not (lineage and lineage.events):
        return
    window, event, before, after, similarity = (heading(language) for heading in labels.LINEAGE_HEADER)
    columns = [Column(window, 18, TEXT), Column(event, 16), Column(before, 48, wrap=True), Column(after, 48, wrap=True)]
    rows = ((when, labels.EVENTS[kind](language), *rest) for when, kind, *rest in event_rows(lineage, "\n"))
    add_sheet(workbook, labels.LINEAGE(language), [*columns, Column(similarity, 12, DECIMAL)], rows)
