"""From a finished run to what the reports show."""

from dataclasses import replace

import numpy as np

from lda_cli.analyze import geometry, signs, summary
from lda_cli.analyze.correlations import find_correlations
from lda_cli.analyze.examples import find_examples
from lda_cli.analyze.groups.breakdown import break_down
from lda_cli.analyze.health import JUDGED_WORDS, check
from lda_cli.analyze.long_tables import long_tables
from lda_cli.analyze.names import name_topics
from lda_cli.analyze.review.rows import review_rows
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.tally import tally
from lda_cli.analyze.trends.find import find_trends, list_alerts
from lda_cli.analyze.word_drift import find_word_drift
from lda_cli.analyze.words import Ranking, WordUse, build_lexicon, describe
from lda_cli.core.findings import Findings, Topic, Totals
from lda_cli.core.topics import OTHER
from lda_cli.core.wording import Phrase
from lda_cli.models.coherence import diversity

OTHER_NAME = Phrase("Other", "其他")


def analyse(run: RunData) -> Findings:
    ids, language, shown = run.topics.ids, run.report_language, run.settings.postprocess.top_words_per_topic
    use = WordUse(run.topics.topic_word, run.topics.sizes)
    rankings = [use.rank(row, max(shown, JUDGED_WORDS)) for row in range(len(ids))]
    if signed := signs.is_signed(run):  # TF-IDF has already favoured the distinctive words
        rankings = [replace(ranking, blended=ranking.frequent[: len(ranking.blended)]) for ranking in rankings]
    counts = tally(run)
    order = sorted(range(len(ids)), key=lambda row: (-counts.docs_count[row], ids[row]))
    automatic = _automatic_names(run, rankings, order)
    names = automatic | run.topics.names
    between = geometry.distances(use.topic_word)
    checkup = check(run, use, rankings, counts, between)
    examples = find_examples(run, [ranking.blended for ranking in rankings])
    between = between[np.ix_(order, order)]

    topics = [
        Topic(
            id=ids[row],
            name=names[ids[row]],
            automatic_name=automatic[ids[row]],
            top_words=describe(run, use, row, rankings[row].blended[:shown]),
            frequent_words=describe(run, use, row, rankings[row].frequent[:shown]),
            exclusive_words=describe(run, use, row, rankings[row].exclusive[:shown]),
            docs_count=int(counts.docs_count[row]),
            main_count=int(counts.main_count[row]),
            share=float(counts.share[row]),
            word_share=float(use.topic_shares[row]),
            examples=examples[row],
            health=checkup.health[row],
            position=(x, y),
            members=[member for member in run.topics.members[ids[row]] if member != ids[row]],
            scores=run.topics.decisions.of(ids[row]).scores,
            notes=run.hide(run.topics.decisions.of(ids[row]).notes),
        )
        for row, (x, y) in zip(order, geometry.positions(between).tolist(), strict=True)
    ]
    totals = Totals(
        documents=len(run.corpus),
        unassigned=len(run.corpus) - counts.assigned,
        few_words=counts.few_words,
        tokens=len(run.corpus.tokens),
        vocabulary=len(run.topics.vocabulary),
        coherence=float(np.mean([health.coherence for health in checkup.health])),
        diversity=diversity(np.stack([ranking.blended[:JUDGED_WORDS] for ranking in rankings])),
    )
    trends = find_trends(run, names, language)
    return Findings(
        language=language,
        title=summary.title(run),
        summary=summary.summarise(topics, totals, language) + [signs.GUIDE(language)] * signed,
        totals=totals,
        min_topic_prob=run.settings.postprocess.min_topic_prob,
        topics=topics,
        similarity=1 - between,
        similarity_order=geometry.neighbourly_order(between),
        lexicon=build_lexicon(run, use, rankings, order),
        diagnoses=checkup.diagnoses,
        suggested_stopwords=checkup.suggested_stopwords,
        breakdowns=break_down(run, order, names),
        sweep=run.sweep,
        sweep_reason=summary.explain_sweep(run.sweep, run.topics.model, language),
        steps=run.steps,
        details=summary.run_details(run, totals),
        trends=trends,
        alerts=list_alerts(trends, run.changes, names, language),
        changes=run.changes,
        change_notes=summary.describe_changes(run.changes, topics, totals, language),
        review=review_rows(run, topics),
        tables=long_tables(run, use, names),
        correlations=find_correlations(run),
        word_drift=find_word_drift(run, use, rankings, order),
        signed=signed,
    )


def _automatic_names(run: RunData, rankings: list[Ranking], order: list[int]) -> dict[int, str]:
    ids, other = run.topics.ids, OTHER_NAME(run.report_language)
    words = {ids[row]: [run.word(word_id) for word_id in rankings[row].blended] for row in order if ids[row] != OTHER}
    reserved = {other, *run.topics.names.values()}
    if signs.is_signed(run):
        names = signs.name_axes(run, {row: rankings[row].blended for row in order if ids[row] != OTHER}, reserved)
    else:
        names = name_topics(words, run.earlier_names, reserved)
    return names | ({OTHER: other} if OTHER in ids else {})
