"""All that the analysis is given."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lda_cli.core.masking import mask
from lda_cli.core.wording import Language, report_language

if TYPE_CHECKING:
    from lda_cli.analyze.review.decisions import ReviewedTopics
    from lda_cli.core.assignments import Assignments
    from lda_cli.core.corpus import Corpus
    from lda_cli.core.documents import DocumentTable
    from lda_cli.core.findings import Changes
    from lda_cli.core.sweep import Sweep
    from lda_cli.core.topics import Step
    from lda_cli.settings.schema import Settings

Spans = Callable[[str], list[tuple[int, int, int]]]  # a text's words: start, end and word id


@dataclass(frozen=True)
class RunData:
    documents: DocumentTable
    corpus: Corpus  # every row, in order
    topics: ReviewedTopics
    assignments: Assignments  # of folded shares: its topic_ids are topics.ids
    settings: Settings
    language: str  # the corpus's main one
    spans: Spans
    steps: list[Step] = field(default_factory=list)
    sweep: Sweep | None = None
    sources: list[str] = field(default_factory=list)  # the names of the files read
    details: dict[str, object] = field(default_factory=dict)  # further facts about the run, shown as they are
    earlier_names: dict[int, str] = field(default_factory=dict)  # each `automatic_name` in the last topics.json
    lineage: str = ""  # the same for as long as topic ids keep their meaning
    too_common_words: list[str] = field(default_factory=list)  # those that dictionary.max_df dropped
    changes: Changes | None = None

    @property
    def report_language(self) -> Language:
        return report_language(self.settings.report.language, self.language)

    def hide(self, text: str) -> str:
        """Users' text as a report may quote it."""
        return mask(text) if self.settings.report.mask else text

    def word(self, word_id: int) -> str:
        return self.hide(self.topics.vocabulary.words[word_id])
