"""The rows that a Review sheet starts with."""

from dataclasses import replace

from lda_cli.analyze.review.decisions import CRITERIA
from lda_cli.analyze.review.stamp import stamp
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.words import WordUse
from lda_cli.core.findings import ReviewRow, Topic
from lda_cli.core.labels import SET_ASIDE
from lda_cli.core.topics import OTHER
from lda_cli.core.wording import Phrase

MERGED = Phrase("Merged into topic {id}", "已并入主题 {id}")


def review_rows(run: RunData, topics: list[Topic]) -> list[ReviewRow]:
    """The topics of the report, then those merged or set aside, so that a decision can be taken back."""
    rows = [
        _row(run, topic.id, [word.word for word in topic.top_words], topic.name)
        for topic in topics
        if topic.id != OTHER
    ]
    if any(topic.members for topic in topics):
        model, count = run.topics.model, run.settings.postprocess.top_words_per_topic
        use = WordUse(model.topic_word, model.sizes)
        for topic in topics:
            fate = (SET_ASIDE if topic.id == OTHER else MERGED)(run.report_language, id=topic.id)
            for member in topic.members:
                words = [run.word(word_id) for word_id in use.rank(model.ids.index(member), count).blended]
                rows.append(_row(run, member, words, fate))
    return rows


def _row(run: RunData, topic_id: int, words: list[str], shown_as: str) -> ReviewRow:
    decision = run.topics.decisions.of(topic_id)
    decision = replace(decision, notes=run.hide(decision.notes))
    scores = [decision.scores.get(criterion) for criterion in CRITERIA]
    mark = stamp(run.lineage, decision)
    return ReviewRow(topic_id, words, decision.name, scores, decision.merge_into, decision.notes, shown_as, mark)
