"""From the topics of each window to their lineage."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from lda_cli.analyze.lineage.events import ORDER, find_events, find_links, heirs
from lda_cli.analyze.lineage.likeness import THRESHOLDS, Likeness, join_duplicates
from lda_cli.analyze.lineage.window_topics import MOST_WINDOWS, WindowTopics
from lda_cli.analyze.names import name_topics
from lda_cli.analyze.run_data import RunData
from lda_cli.analyze.words import WordUse
from lda_cli.core.lineage import Event, Lineage, Link, Node, Stop
from lda_cli.core.trends import Trends
from lda_cli.core.wording import Phrase

NAMING_WORDS = 10

_SUMMARY = Phrase(
    "{windows} windows, each fitted on its own. Births: {birth}, splits: {split}, merges: {merge}, deaths: {death}, "
    "continuations: {continuation}.",
    "{windows} 个窗口分别建模：新生 {birth} 次，分裂 {split} 次，合并 {merge} 次，"
    "消亡 {death} 次，延续 {continuation} 次。",
)
_TOO_FEW = Phrase(
    "Lineage needs two windows of at least {least:,} documents. Change temporal.window_unit or temporal.min_docs.",
    "主题演化需要至少两个各有 {least:,} 篇文档的窗口。请调整 temporal.window_unit 或 temporal.min_docs。",
)
_SKIPPED = Phrase(
    "Windows left out for having fewer than {least:,} documents: {count:,}. Topics are linked across them.",
    "有 {count:,} 个窗口的文档少于 {least:,} 篇，未参与建模；主题跨过这些窗口相连。",
)
_CUT = Phrase(
    "Only the last {most} windows were fitted. Set a larger temporal.window_size, or temporal.end_date.",
    "只对最后 {most} 个窗口建模。可增大 temporal.window_size，或设置 temporal.end_date。",
)


def trace_lineage(run: RunData, trends: Trends, topics: WindowTopics, vectors: np.ndarray | None) -> Lineage:
    settings, likeness = run.settings.lineage, Likeness.of(run.corpus.word_counts(), vectors)
    threshold = THRESHOLDS[settings.similarity] if settings.threshold == "auto" else settings.threshold
    if settings.kmeans:
        topics = join_duplicates(topics, likeness)
    stops: list[Stop] = []
    nodes: list[Node] = []
    links: list[Link] = []
    events: list[Event] = []
    letters, before, earlier = _letters(), list[int](), None
    for rows in topics.by_window():
        place, after, telling = int(topics.windows[rows[0]]), rows.tolist(), likeness.telling(topics, rows)
        window, found = trends.windows[place], list[Link]()
        if earlier is not None:
            found = find_links(likeness.between(earlier, telling), threshold, before, after)
            events += find_events(window.label, found, before, after)
        stops.append(Stop(window.label, window.documents, place - int(topics.windows[before[0]]) - 1 if before else 0))
        parents = {row: nodes[parent] for row, parent in heirs(found).items()}
        words = _top_words(run, topics, rows)
        # A topic that splits or merges is another one, and is named anew.
        unchanged = {
            event.after[0] for event in events if event.window == window.label and event.kind == "continuation"
        }
        names = name_topics(words, {row: parents[row].name for row in unchanged}, set())
        for row in after:
            strand, shown = parents[row].strand if row in parents else next(letters), words[row]
            nodes.append(Node(window.label, strand, names[row], round(float(topics.shares[row]), 4), shown))
        links += found
        before, earlier = after, telling
    return Lineage(settings.similarity, threshold, *_sentences(run, trends, stops, events), stops, nodes, links, events)


def _top_words(run: RunData, topics: WindowTopics, rows: np.ndarray) -> dict[int, list[str]]:
    """Ranked as in the rest of the report, against the other topics of the window."""
    use = WordUse(topics.dense(rows, len(run.corpus.vocabulary)), topics.shares[rows] * len(run.corpus.tokens))
    return {
        row: [run.word(word) for word in use.rank(place, NAMING_WORDS).blended if use.topic_word[place, word]]
        for place, row in enumerate(rows.tolist())
    }


def _letters() -> Iterator[str]:
    """Letters, since numbers would be taken for the ids of the run's own topics."""
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


def _sentences(run: RunData, trends: Trends, stops: list[Stop], events: list[Event]) -> tuple[str, list[str]]:
    language, least = run.report_language, trends.min_docs
    if not stops:
        return _TOO_FEW(language, least=least), []
    kinds, thin = Counter(event.kind for event in events), sum(window.thin for window in trends.windows)
    counts = {kind: kinds[kind] for kind in ORDER}
    notes = [_SKIPPED(language, count=thin, least=least)] * (thin > 0)
    notes += [_CUT(language, most=MOST_WINDOWS)] * (len(trends.windows) - thin > len(stops))
    return _SUMMARY(language, windows=len(stops), **counts), notes
