"""Whether each topic, and the model as a whole, can be trusted, in plain words."""

from dataclasses import dataclass

import numpy as np

from lda_cli.analyze import signs
from lda_cli.analyze.geometry import distance
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.tally import FEW_WORDS, Tally, sample_assigned
from lda_cli.analyze.words import Ranking, WordUse
from lda_cli.core.findings import Diagnosis, Health, Level
from lda_cli.core.labels import SET_ASIDE
from lda_cli.core.topics import OTHER
from lda_cli.core.wording import Language, Phrase, listed
from lda_cli.evaluate import diagnostics
from lda_cli.evaluate.diagnostics import Measures, Weakness

JUDGED_WORDS = 10
SAMPLE_DOCUMENTS = 50_000
SAMPLE_TOKENS = 1_000_000
MOST_STOPWORDS = 30

LEVELS: dict[Level, Phrase] = {
    "good": Phrase("Good", "良好"),
    "fair": Phrase("Fair", "一般"),
    "poor": Phrase("Weak", "较差"),
}
SET_ASIDE_NOTE = Phrase("It holds the topics that a review set aside: {ids}.", "包含审阅时搁置的主题：{ids}。")
NOTES: dict[Weakness, Phrase] = {
    "empty": Phrase("Almost no document is mainly about it.", "几乎没有文档以它为主。"),
    "duplicate": Phrase("It is nearly the same as topic {nearest}.", "与主题 {nearest} 几乎相同。"),
    "general": Phrase("It is made of words that turn up whatever the subject.", "由各类文档都会用到的泛用词构成。"),
    "incoherent": Phrase(
        "Its words do not occur together, so it may not be one subject.", "关键词很少同时出现，可能不是同一件事。"
    ),
    "loose": Phrase("Its words are only loosely related: read the examples.", "关键词之间联系较松散，请结合示例判断。"),
    "shared": Phrase("Other topics use its top words about as much.", "它的关键词在其他主题中同样常见。"),
    "bland": Phrase("It differs little from the documents as a whole.", "与全部文档的总体用词差别不大。"),
    "small": Phrase("Very few documents are mainly about it.", "以它为主的文档很少。"),
    "narrow": Phrase("It rests on a handful of documents.", "仅来自少数几篇文档。"),
    "contrast": Phrase(
        "It sets two groups of words against each other, so its documents are of two opposite kinds.",
        "它由方向相反的两组词构成，因此包含两类不同的文档。",
    ),
    "close": Phrase("It overlaps with topic {nearest}.", "与主题 {nearest} 有较多重叠。"),
}
DIAGNOSES = {
    "too_little_text": (
        Phrase(
            "There is too little text for {k} topics (documents: {documents:,}; words: {tokens:,}), "
            "so they are a rough guide.",
            "文本太少（{documents:,} 篇文档，{tokens:,} 个词），不足以支撑 {k} 个主题，结果仅供参考。",
        ),
        Phrase("Add documents, or lower model.n_topics.", "请增加文档，或调低 model.n_topics。"),
    ),
    "uniform_shares": (
        Phrase(
            "Documents are spread almost evenly over the topics: the main one holds only {main:.0%} on average.",
            "文档几乎平均分布在各主题上：主要主题平均只占 {main:.0%}。",
        ),
        Phrase(
            "Set model.alpha to auto or a small number such as 0.1. "
            "If it is already, the texts have no distinct subjects.",
            "请将 model.alpha 设为 auto 或 0.1 等较小的值；若已如此，说明文本中没有明显不同的话题。",
        ),
    ),
    "stopword_topics": (
        Phrase(
            "Made of words that turn up whatever the subject: topic {ids}.",
            "主题 {ids} 由各类文档都会用到的泛用词构成。",
        ),
        Phrase(
            "Check suggested_stopwords.txt, copy it elsewhere, and name the copy in data.stopwords_path.",
            "请将 suggested_stopwords.txt 复制到输出文件夹之外，核对后填入 data.stopwords_path。",
        ),
    ),
    "duplicate_topics": (
        Phrase("Nearly the same as another: topic {ids}.", "主题 {ids} 与其他主题几乎相同。"),
        Phrase(
            "Lower model.n_topics, or merge them in a review.",
            "请调低 model.n_topics，或在 Review 工作表中合并。",
        ),
    ),
    "empty_topics": (
        Phrase("Almost empty: topic {ids}.", "主题 {ids} 几乎是空的。"),
        Phrase("Lower model.n_topics, or set it to auto.", "请调低 model.n_topics，或将其设为 auto。"),
    ),
    "weak_topics": (
        Phrase("Most topics are weak, so draw no conclusions from them yet.", "多数主题质量较差，暂不宜据此下结论。"),
        Phrase(
            "Check that data.text_field names the right column, and try a lower model.n_topics.",
            "请确认 data.text_field 指向正确的列，并尝试调低 model.n_topics。",
        ),
    ),
    "few_words": (
        Phrase(
            "{few:.0%} of the documents have fewer than {least} known words, so their topic is uncertain. "
            "documents.csv marks them.",
            "{few:.0%} 的文档有效词不足 {least} 个，其主题归属不够可靠，已在 documents.csv 中标出。",
        ),
        Phrase(
            "Join a title or another column to the text with data.text_field, or lower dictionary.min_df.",
            "可用 data.text_field 把标题等列并入正文，或调低 dictionary.min_df。",
        ),
    ),
}


@dataclass(frozen=True)
class Checkup:
    health: list[Health]  # follows `run.topics.ids`
    diagnoses: list[Diagnosis]
    suggested_stopwords: list[str]


def check(run: RunData, use: WordUse, rankings: list[Ranking], counts: Tally, between: np.ndarray) -> Checkup:
    ids, language = run.topics.ids, run.report_language
    sample = sample_assigned(
        run, min(SAMPLE_DOCUMENTS, SAMPLE_TOKENS * len(run.corpus) // max(len(run.corpus.tokens), 1) + 200)
    )
    corpus = run.corpus.take(sample.rows)
    top_words = np.stack([ranking.blended[:JUDGED_WORDS] for ranking in rankings])
    if signs.is_signed(run):  # only the words on one side of an axis should occur together
        top_words = np.stack(
            [signs.positive_first(run, row, r.frequent)[:JUDGED_WORDS] for row, r in enumerate(rankings)]
        )
    coherence, chance = diagnostics.coherence(corpus, top_words)
    general = diagnostics.general_words(corpus, sample.columns, len(ids))
    to_others = np.where(np.eye(len(ids), dtype=bool) | (np.array(ids) == OTHER), 2, between)

    health, found = [], {}
    for row, topic_id in enumerate(ids):
        nearest = int(to_others[row].argmin())
        nearest_id = ids[nearest] if to_others[row, nearest] <= 1 else None
        measures = Measures(
            coherence=float(coherence[row]),
            above_chance=float(coherence[row]) - chance,
            above_median=float(coherence[row] - np.sort(coherence)[len(ids) // 2]),
            exclusivity=float(use.exclusivity(row, top_words[row]).mean()),
            generality=float(np.isin(top_words[row], general).mean()),
            word_share=float(use.topic_shares[row]),
            main_count=int(counts.main_count[row]),
            spread=float(counts.spread[row]),
            overlap=max(0.0, 1 - float(to_others[row, nearest])),
            corpus_distance=float(distance(use.topic_word[row], use.overall)),
        )
        found[topic_id] = [] if topic_id == OTHER else diagnostics.weaknesses(measures, len(ids), counts.assigned)
        if signs.is_signed(run) and topic_id != OTHER:
            is_contrast = len(signs.opposite_words(run, row, rankings[row].blended)) > 0
            found[topic_id] = diagnostics.axis_weaknesses(found[topic_id], is_contrast)
        health.append(_health(run, topic_id, measures, found[topic_id], nearest_id))

    kept = {term.casefold().replace(" ", "_") for term in run.settings.text.keep_terms}
    words = run.too_common_words + [run.topics.vocabulary.words[word_id] for word_id in general.tolist()]
    stopwords = [word for word in words if word.casefold() not in kept and run.hide(word) == word]
    return Checkup(health, _diagnoses(run, counts, found, language), stopwords[:MOST_STOPWORDS])


def _health(run: RunData, topic_id: int, topic: Measures, found: list[Weakness], nearest_id: int | None) -> Health:
    language = run.report_language
    level = _level(found)
    label, notes = LEVELS[level](language), [NOTES[weakness](language, nearest=nearest_id) for weakness in found]
    if topic_id == OTHER:
        level, label = "fair", SET_ASIDE(language)
        notes = [SET_ASIDE_NOTE(language, ids=_id_list(run.topics.members[OTHER], language))]
    figures = (topic.coherence, topic.exclusivity, topic.spread, topic.overlap, nearest_id, topic.corpus_distance)
    return Health(level, label, notes, *figures)


def _level(found: list[Weakness]) -> Level:
    return "poor" if diagnostics.SERIOUS.intersection(found) or len(found) > 2 else "fair" if found else "good"


def _diagnoses(run: RunData, counts: Tally, found: dict[int, list[Weakness]], language: Language) -> list[Diagnosis]:
    k, tokens, few = len(found), len(run.corpus.tokens), counts.few_words / max(counts.assigned, 1)
    of_topics = {
        kind: sorted(topic_id for topic_id, weaknesses in found.items() if weakness in weaknesses)
        for kind, weakness in (
            ("stopword_topics", "general"),
            ("duplicate_topics", "duplicate"),
            ("empty_topics", "empty"),
        )
    }
    present = of_topics | {
        "too_little_text": diagnostics.too_little_text(counts.assigned, tokens, k),
        "uniform_shares": diagnostics.shares_are_uniform(counts.mean_main_share, k) and not signs.is_signed(run),
        "weak_topics": sum(_level(weaknesses) == "poor" for weaknesses in found.values()) > k / 2,
        "few_words": few > 0.25,
    }
    values = {"k": k, "documents": counts.assigned, "tokens": tokens, "main": counts.mean_main_share, "few": few}
    diagnoses = []
    for kind, (problem, remedy) in DIAGNOSES.items():
        if present[kind]:
            ids = of_topics.get(kind, [])
            sentence = problem(language, ids=_id_list(ids, language), least=FEW_WORDS, **values)
            diagnoses.append(Diagnosis(kind, sentence, remedy(language), ids))
    return diagnoses


def _id_list(ids: list[int], language: Language) -> str:
    return listed([*map(str, ids[:20]), *["…"] * (len(ids) > 20)], language)
