"""The text stages: documents to tokens, and tokens to word ids."""

import shutil
from contextlib import nullcontext
from pathlib import Path

from lda_cli.analyze.identity import resembles
from lda_cli.core.cluster import join_cluster, keeping_blocks
from lda_cli.pipeline.stages.documents import Origin, load_documents, table_of
from lda_cli.pipeline.stages.needs import check_room
from lda_cli.pipeline.stages.preload import preloading
from lda_cli.pipeline.workspace import Workspace, stage_key
from lda_cli.settings.schema import Settings
from lda_cli.store.files import digest
from lda_cli.text.fingerprint import corpus_fingerprint, tokens_fingerprint
from lda_cli.text.prepare import Prepared, prepare_corpus
from lda_cli.text.tokenize import tokenize_table, workers_for


def text_fingerprint(settings: Settings) -> str:
    return digest(tokens_fingerprint(settings), corpus_fingerprint(settings))


def prepare(space: Workspace, first_rows: Origin | None = None, to_train: bool = True) -> Prepared:
    """`first_rows` says that the documents begin with the earlier model's own, which need no segmenting again."""
    settings, documents, earlier = space.settings, load_documents(space), space.earlier
    join_cluster(settings.runtime.scheduler)
    texts, cutting, text_settings = Origin.of(documents).texts, tokens_fingerprint(settings), text_fingerprint(settings)
    if earlier and earlier.meta.text_settings != text_settings:
        earlier = None

    def tokenize(folder: Path) -> None:
        table = table_of(documents)
        check_room(table, space.output.path)
        start = space.cache.find("tokens", stage_key((first_rows.texts, cutting))) if first_rows else None
        has_time = to_train and workers_for(table, settings) > 1
        with space.timing("segment"), preloading() if has_time else nullcontext():
            tokenize_table(table, settings, folder, start)

    def build(folder: Path) -> None:
        tokens = space.stage("tokens", (texts, cutting), tokenize)
        with space.timing("dictionary"), keeping_blocks():
            prepare_corpus(tokens, settings, folder, earlier.folder if earlier else None)
            if earlier and not first_rows and not resembles(earlier.topics, Prepared.load(folder).corpus):
                shutil.rmtree(folder)
                folder.mkdir()
                prepare_corpus(tokens, settings, folder)

    return Prepared.load(space.stage("corpus", (texts, text_settings), build, builds_on_earlier=True))
