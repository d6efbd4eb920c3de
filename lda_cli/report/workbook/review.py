"""The sheet on which people name, score and merge topics."""

from openpyxl import Workbook
from openpyxl.styles import Border, Side
from openpyxl.worksheet.datavalidation import DataValidation

from lda_cli.core.findings import Findings
from lda_cli.core.wording import Phrase
from lda_cli.report.workbook.sheets import RULE, TEXT, Column, add_sheet, shade

TO_FILL = "FFF8DC"

HELP = {
    "Name": Phrase(
        "A name for the topic. That alone is enough. Clear it to go back.",
        "为主题起名，只填此项也可以；清空即恢复自动名称。",
    ),
    "Relevance": Phrase("1 to 5: does it matter to the business?", "1 至 5 分：对业务是否重要？"),
    "Coherence": Phrase("1 to 5: is it one subject?", "1 至 5 分：是否在说同一件事？"),
    "Coverage": Phrase("1 to 5: does it cover that subject well?", "1 至 5 分：是否完整覆盖了这件事？"),
    "Merge_Into": Phrase("The Topic_ID of a topic that this one is part of.", "要并入的主题的 Topic_ID。"),
    "Notes": Phrase("Anything that the next reader should know.", "需要其他读者了解的说明。"),
}
BELOW_THREE = Phrase(" A topic whose mean score is below 3 is set aside.", "平均分低于 3 的主题将被搁置。")
APPLY = Phrase(
    "Fill in the yellow cells, save the file and run: lda review topics.xlsx",
    "请填写黄色单元格，保存后运行：lda review topics.xlsx",
)
SHOWN_AS = Phrase("Shown now as", "当前显示为")
NOT_A_SCORE = Phrase("Enter a whole number from 1 to 5.", "请输入 1 至 5 的整数。")
NOT_A_TOPIC = Phrase("Enter one of the numbers under Topic_ID.", "请输入 Topic_ID 列中的一个编号。")


def add_review_sheet(workbook: Workbook, findings: Findings) -> None:
    language = findings.language
    columns = [
        Column("Topic_ID", 10, note=APPLY(language)),
        Column("Top_Words", 50, TEXT, wrap=True),
        Column("Name", 28, TEXT, wrap=True, note=HELP["Name"](language)),
        *(
            Column(name, 10, note=HELP[name](language) + BELOW_THREE(language))
            for name in ("Relevance", "Coherence", "Coverage")
        ),
        Column("Merge_Into", 10, note=HELP["Merge_Into"](language)),
        Column("Notes", 32, TEXT, wrap=True, note=HELP["Notes"](language)),
        Column(SHOWN_AS(language), 34, TEXT, wrap=True),
        Column("Stamp", 10, TEXT),
    ]
    rows = [
        (
            row.topic_id,
            ", ".join(row.top_words),
            row.name,
            *row.scores,
            row.merge_into,
            row.notes,
            row.shown_as,
            row.stamp,
        )
        for row in findings.review
    ]
    sheet, last = add_sheet(workbook, "Review", columns, rows), len(rows) + 1
    sheet.column_dimensions["J"].hidden = True
    sheet.sheet_properties.tabColor = "E0B22E"
    line = Side("thin", color=RULE)
    box = Border(line, line, line, line)
    for row in range(2, last + 1):
        for column in range(3, 9):
            shade(sheet, row, column, TO_FILL)
            sheet.cell(row, column).border = box

    score = {"type": "whole", "operator": "between", "formula1": "1", "formula2": "5", "error": NOT_A_SCORE(language)}
    topic = {"type": "list", "formula1": f"$A$2:$A${last}", "error": NOT_A_TOPIC(language)}
    for letter, name, rule in zip("CDEFG", HELP, ({}, score, score, score, topic), strict=False):
        validation = DataValidation(allow_blank=True, showErrorMessage=True, showInputMessage=True, **rule)  # type: ignore[arg-type]
        validation.promptTitle, validation.prompt = name, HELP[name](language)
        validation.add(f"{letter}2:{letter}{last}")
        sheet.add_data_validation(validation)
