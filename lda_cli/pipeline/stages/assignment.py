"""The stage that gives every document its topics. A new name, score or report setting leaves it as it is."""

from pathlib import Path

from lda_cli.analyze.review.decisions import ReviewedTopics
from lda_cli.core.assignments import Assignments
from lda_cli.core.corpus import Corpus
from lda_cli.core.progress import advancing, progress
from lda_cli.models.shares import share_blocks
from lda_cli.pipeline.workspace import Workspace
from lda_cli.store.runs import ASSIGNMENTS


def assign(space: Workspace, corpus: Corpus, topics: ReviewedTopics, model_id: str) -> Assignments:
    floor = Assignments.floor_for(space.settings.postprocess.min_topic_prob, len(topics.ids))

    def build(folder: Path) -> None:
        blocks = map(topics.fold, share_blocks(topics.model, corpus, space.settings.runtime.worker_count))
        with progress("Assigning topics", len(corpus)) as advance:
            Assignments.write(folder, topics.ids, advancing(blocks, advance), floor)

    inputs = model_id, space.stages["corpus"].key, list(topics.members.items()), floor
    return Assignments.load(space.stage(ASSIGNMENTS, inputs, build))
