"""Labels that several parts of the reports use, so that a thing has one name in all of them."""

from lda_cli.core.wording import Phrase

TOPIC = Phrase("Topic", "主题")
TOPICS = Phrase("Topics", "主题")
SHARE = Phrase("Share", "占比")
DOCUMENTS = Phrase("Documents", "文档数")
EXAMPLES = Phrase("Examples", "示例")
NOTE = Phrase("Note", "说明")
SIMILARITY = Phrase("Similarity", "相似度")
TOP_WORDS = Phrase("Top words", "关键词")
FREQUENT_WORDS = Phrase("Most frequent", "最常见的词")
EXCLUSIVE_WORDS = Phrase("Most exclusive", "最独有的词")
SET_ASIDE = Phrase("Set aside", "已搁置")
INCLUDES = Phrase("Includes topic {ids}.", "包含主题 {ids}。")

HEALTH = Phrase("Health", "质量")
COHERENCE = Phrase("Coherence", "连贯性")
EXCLUSIVITY = Phrase("Exclusivity", "独有度")
SPREAD = Phrase("Spread", "分布广度")
OVERLAP = Phrase("Overlap", "重叠度")
DISTINCTNESS = Phrase("Distinctness", "区分度")
PERPLEXITY = Phrase("Perplexity", "困惑度")

GROUPS = Phrase("Groups", "分组")
DIRECTIONS = {1: Phrase("▲ higher", "▲ 偏高"), -1: Phrase("▼ lower", "▼ 偏低"), 0: Phrase("", "")}

WINDOW = Phrase("Window", "时间窗口")
THIN = Phrase("too thin", "数据太少")
ALERTS = Phrase("Alerts", "预警")
SPIKES = Phrase("Spikes", "激增")
NEWS = {
    "new_topic": Phrase("New topic", "新主题"),
    "spike": Phrase("Spike", "激增"),
    "rising": Phrase("Rising", "上升"),
    "falling": Phrase("Falling", "下降"),
    "fading": Phrase("Fading", "消退"),
    "hour": Phrase("By hour", "时段规律"),
    "weekday": Phrase("By weekday", "星期规律"),
}

LINEAGE = Phrase("Lineage", "主题演化")
LINEAGE_HEADER = (WINDOW, Phrase("Event", "事件"), Phrase("From", "之前"), Phrase("To", "之后"), SIMILARITY)
EVENTS = {
    "birth": Phrase("Birth", "新生"),
    "continuation": Phrase("Continuation", "延续"),
    "split": Phrase("Split", "分裂"),
    "merge": Phrase("Merge", "合并"),
    "death": Phrase("Death", "消亡"),
}

DISTANCES = {
    "jensen-shannon": Phrase("Jensen-Shannon distance", "Jensen-Shannon 距离"),
    "hellinger": Phrase("Hellinger distance", "Hellinger 距离"),
    "kl": Phrase("KL divergence from A to B", "A 对 B 的 KL 散度"),
    "jaccard": Phrase("Jaccard distance", "Jaccard 距离"),
}
ALIKE, UNLIKE = Phrase("Best matches", "最佳匹配"), Phrase("Nearest, but not alike", "最接近但并不相似")
MORE_IN = Phrase("More in {side}", "{side} 中更多")
OWN_WORDS = Phrase("Words that only {side} knows", "只有 {side} 才有的词")
