"""Labels that the workbook and the terminal share."""

from lda_cli.core.wording import Phrase

TOPIC = Phrase("Topic", "主题")
SHARE = Phrase("Share", "占比")
DOCUMENTS = Phrase("Documents", "文档数")
HEALTH = Phrase("Health", "质量")
EXAMPLES = Phrase("Examples", "示例")
GROUPS = Phrase("Groups", "分组")
TOP_WORDS = Phrase("Top words", "关键词")
FREQUENT_WORDS = Phrase("Most frequent", "最常见的词")
EXCLUSIVE_WORDS = Phrase("Most exclusive", "最独有的词")
DIRECTIONS = {1: Phrase("▲ higher", "▲ 偏高"), -1: Phrase("▼ lower", "▼ 偏低"), 0: Phrase("", "")}
