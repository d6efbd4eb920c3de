"""Stage 2: every row of a run, cleaned and segmented on all cores, into a folder."""

from pathlib import Path

import numpy as np
import orjson

from lda_cli.core.documents import DocumentTable
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.text.rules import Rules
from lda_cli.text.token_files import TokenFiles
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.wordlists import read_rules
from lda_cli.text.words.survey import SURVEY_TEXTS, with_languages
from lda_cli.text.workers import WORTH_WORKERS, Workers, chunks_of

ABOUT = "tokens.json"


def workers_for(table: DocumentTable, settings: Settings) -> int:
    """With fewer than two, the texts are segmented in this process."""
    return min(settings.runtime.worker_count, 2 * table.arrow["text"].nbytes // WORTH_WORKERS)


def tokenize_table(table: DocumentTable, settings: Settings, folder: Path, start: Path | None = None) -> None:
    """`start` is this stage's result for the table's first rows. It serves unless the others change the languages."""
    folder.mkdir(parents=True, exist_ok=True)
    with Workers() as workers, TokenFiles(folder) as files:
        workers.start(workers_for(table, settings))
        rules, language = with_languages(read_rules(settings), _sample(table), settings.text.language)
        if start and not files.rows:
            earlier = orjson.loads((start / ABOUT).read_bytes())
            if Rules.from_json(earlier["rules"]) == rules:
                files.start_from(start, earlier["tokens"], earlier["languages"])
        with progress("Segmenting", len(table) - files.rows) as advance:
            for block in workers.map(Tokenizer(rules), chunks_of(table.texts_from(files.rows))):
                files.add(block)
                advance(len(block.tokens))
    languages = dict(sorted(files.languages.items()))
    about = {"rules": rules, "language": language, "languages": languages, "tokens": files.tokens}
    (folder / ABOUT).write_bytes(orjson.dumps(about))
    log.info("Segmented %s documents; the main language is %s.", f"{len(table):,}", language)


def _sample(table: DocumentTable) -> list[str]:
    """Read through a mapping of its own, which takes its pages with it when it goes."""
    texts = DocumentTable(table.path).arrow["text"]
    rows = np.linspace(0, len(table) - 1, min(len(table), SURVEY_TEXTS), dtype=np.int64)
    return [texts[row].as_py() for row in rows.tolist()]
