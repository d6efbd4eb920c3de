"""topics.xlsx."""

from pathlib import Path

from openpyxl import Workbook

from lda_cli.core.findings import Findings
from lda_cli.report.workbook.groups import add_group_sheets
from lda_cli.report.workbook.lineage import add_lineage_sheet
from lda_cli.report.workbook.review import add_review_sheet
from lda_cli.report.workbook.run import add_run_sheet, add_summary_sheet, add_sweep_sheet
from lda_cli.report.workbook.structure import add_correlations_sheet, add_drift_sheets
from lda_cli.report.workbook.topics import add_examples_sheet, add_health_sheet, add_topics_sheet, add_words_sheet
from lda_cli.report.workbook.trends import add_trend_sheets

SHEETS = (
    add_topics_sheet,
    add_summary_sheet,
    add_words_sheet,
    add_examples_sheet,
    add_health_sheet,
    add_correlations_sheet,
    add_group_sheets,
    add_trend_sheets,
    add_drift_sheets,
    add_lineage_sheet,
    add_sweep_sheet,
    add_run_sheet,
    add_review_sheet,
)


def write_workbook(findings: Findings, path: Path) -> None:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "lda-cli"
    for add in SHEETS:
        add(workbook, findings)
    workbook.save(path)
