"""The sentences about a run as a whole: what it found, what changed, and how it was made."""

from lda_cli.analyze.run_data import RunData
from lda_cli.core.findings import Changes, Topic, Totals
from lda_cli.core.labels import DOCUMENTS
from lda_cli.core.printable import one_line
from lda_cli.core.sweep import Sweep
from lda_cli.core.topics import OTHER, Topics
from lda_cli.core.version import __version__
from lda_cli.core.wording import Language, Phrase, listed
from lda_cli.models.contract import kind_named

MOST_NOTES = 8
CLEAR_CHANGE = 0.01  # of all documents, and a fifth of the topic

SIZE = Phrase("{documents:,} documents fall into {k} topics.", "{documents:,} 篇文档归纳为 {k} 个主题。")
ONE_TOPIC = Phrase("All the documents are described by one topic.", "全部文档归为一个主题。")
LARGEST = Phrase("The largest are {topics}.", "占比最高的是{topics}。")
WITH_SHARE = Phrase("“{name}” ({share:.0%})", "“{name}”（{share:.0%}）")
ALL_SOUND = Phrase("Every topic passes the health checks.", "所有主题均通过质量检查。")
SOME_SOUND = Phrase(
    "Health checks: {good} good, {fair} fair and {poor} weak. Read the examples of any that is not good.",
    "质量检查：{good} 个良好，{fair} 个一般，{poor} 个较差。未达“良好”的主题请先阅读示例再下结论。",
)
SET_ASIDE = Phrase("Topics that a review set aside make up {share:.0%}.", "审阅时搁置的主题合计占 {share:.0%}。")
UNASSIGNED = Phrase(
    "Documents with no usable word, and so no topic: {count:,}.", "{count:,} 篇文档没有有效词，未归入任何主题。"
)

DOCUMENTS_CHANGED = Phrase("Documents went from {before:,} to {now:,}.", "文档数由 {before:,} 篇变为 {now:,} 篇。")
NEW = Phrase("New: topic {id}, “{name}”, with {share:.1%}.", "新增主题 {id}“{name}”，占 {share:.1%}。")
RETIRED = Phrase("Ended: topic {id}, “{name}”.", "主题 {id}“{name}”已不再出现。")
ROSE = Phrase(
    "Topic {id}, “{name}”, rose from {before:.1%} to {now:.1%}.", "主题 {id}“{name}”由 {before:.1%} 升至 {now:.1%}。"
)
FELL = Phrase(
    "Topic {id}, “{name}”, fell from {before:.1%} to {now:.1%}.", "主题 {id}“{name}”由 {before:.1%} 降至 {now:.1%}。"
)
AND_MORE = Phrase("Further changes not listed here: {count}.", "另有 {count} 项变化未列出。")
STEADY = Phrase(
    "The topics are the same as in the last run, at much the same sizes.", "主题与上次运行相同，占比没有明显变化。"
)

SWEEP_RULES = {
    "elbow": Phrase(
        "Beyond {k} topics, more of them explain unseen text little better.",
        "主题数超过 {k} 后，对未见文本的解释力提升很小。",
    ),
    "minimum": Phrase("{k} topics explain unseen text best.", "{k} 个主题对未见文本的解释力最好。"),
    "no_elbow": Phrase(
        "The curve has no clear elbow, so {k} topics is a compromise. Set model.n_topics for broader or finer ones.",
        "曲线没有明显拐点，{k} 个主题是折中选择；如需更粗或更细的划分，请设置 model.n_topics。",
    ),
    "too_little_text": Phrase(
        "There is too little text to compare numbers of topics, so {k} is a cautious guess.",
        "文本太少，无法比较不同的主题数，{k} 是保守的估计。",
    ),
    "kept": Phrase(
        "No other number of topics is clearly better than the last run's {k}.",
        "没有明显优于上次 {k} 个主题的选择，因此保持不变。",
    ),
}
OVERRULED = Phrase(" This model has {k}, as model.n_topics asks.", "本模型按 model.n_topics 的设置使用 {k} 个主题。")

DETAILS = {
    "input": Phrase("Input", "输入"),
    "documents": DOCUMENTS,
    "unassigned": Phrase("With no usable word", "没有有效词的文档"),
    "few_words": Phrase("With very few words", "有效词很少的文档"),
    "tokens": Phrase("Words kept", "保留的词次"),
    "vocabulary": Phrase("Distinct words", "词表大小"),
    "language": Phrase("Language of the text", "文本语言"),
    "kind": Phrase("Model", "模型"),
    "topics": Phrase("Topics fitted", "拟合的主题数"),
    "coherence": Phrase("Mean coherence (NPMI, higher is better)", "平均连贯性（NPMI，越高越好）"),
    "diversity": Phrase("Diversity of top words (higher is better)", "关键词多样性（越高越好）"),
    "floor": Phrase("Share above which a document counts", "文档计入主题的占比下限"),
    "seed": Phrase("Random seed", "随机种子"),
    "stopped_because": Phrase("Training stopped because", "训练停止原因"),
    "version": Phrase("Program", "程序版本"),
}


def summarise(topics: list[Topic], totals: Totals, language: Language) -> list[str]:
    aside = [SET_ASIDE(language, share=topic.share) for topic in topics if topic.id == OTHER]
    topics = sorted((topic for topic in topics if topic.id != OTHER), key=lambda topic: -topic.share)
    levels = {level: sum(topic.health.level == level for topic in topics) for level in ("good", "fair", "poor")}
    sentences = [] if aside else [ONE_TOPIC(language)]
    if len(topics) > 1:
        largest = [WITH_SHARE(language, name=topic.name, share=topic.share) for topic in topics[:3]]
        sentences = [
            SIZE(language, documents=totals.documents - totals.unassigned, k=len(topics)),
            LARGEST(language, topics=listed(largest, language)),
            ALL_SOUND(language) if levels["good"] == len(topics) else SOME_SOUND(language, **levels),
        ]
    return sentences + aside + [UNASSIGNED(language, count=totals.unassigned)] * bool(totals.unassigned)


def describe_changes(changes: Changes | None, topics: list[Topic], totals: Totals, language: Language) -> list[str]:
    if changes is None:
        return []
    notes = [NEW(language, id=t.id, name=t.name, share=t.share) for t in topics if t.id in changes.new_ids]
    notes += [RETIRED(language, id=topic_id, name=name) for topic_id, name in changes.retired.items()]
    moves = [(topic, changes.earlier_shares[topic.id]) for topic in topics if topic.id in changes.earlier_shares]
    for topic, before in sorted(moves, key=lambda move: -abs(move[0].share - move[1])):
        if abs(topic.share - before) >= max(CLEAR_CHANGE, before / 5):
            phrase = ROSE if topic.share > before else FELL
            notes.append(phrase(language, id=topic.id, name=topic.name, before=before, now=topic.share))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [AND_MORE(language, count=len(notes) - MOST_NOTES)]
    size = DOCUMENTS_CHANGED(language, before=changes.earlier_documents, now=totals.documents)
    return (notes or [STEADY(language)]) + [size] * (changes.earlier_documents != totals.documents)


def explain_sweep(sweep: Sweep | None, model: Topics, language: Language) -> str:
    if sweep is None:
        return ""
    overruled = OVERRULED(language, k=len(model)) * (len(model) != sweep.chosen_k)
    note = " " * (language == "en") + kind_named(model.kind).sweep_note(language)
    return (SWEEP_RULES[sweep.rule](language, k=sweep.chosen_k) + overruled + note).rstrip()


def title(run: RunData) -> str:
    more = f" (+{len(run.sources) - 3:,})" if len(run.sources) > 3 else ""
    return run.hide(one_line(", ".join(run.sources[:3]))) + more


def run_details(run: RunData, totals: Totals) -> list[tuple[str, str]]:
    facts = {
        "input": title(run),
        **{
            key: f"{getattr(totals, key):,}" for key in ("documents", "unassigned", "few_words", "tokens", "vocabulary")
        },
        "language": run.language,
        "kind": run.topics.model.kind,
        "topics": len(run.topics.model),
        "coherence": f"{totals.coherence:.3f}",
        "diversity": f"{totals.diversity:.0%}",
        "floor": f"{run.settings.postprocess.min_topic_prob * 100:g}%",
        "seed": run.settings.model.random_state,
        **run.details,
        "version": f"lda-cli {__version__}",
    }
    language = run.report_language
    return [
        (DETAILS[key](language), value(language) if isinstance(value, Phrase) else str(value))
        for key, value in facts.items()
        if value not in ("", Phrase("", ""))
    ]
