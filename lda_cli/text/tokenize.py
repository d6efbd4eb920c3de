"""Stage 2: every row of a run, cleaned and segmented on all cores, into a folder."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson

from lda_cli.core.documents import DocumentTable
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.text.survey import SURVEY_TEXTS, with_languages
from lda_cli.text.token_files import TokenFiles
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.wordlists import read_rules
from lda_cli.text.workers import WORTH_WORKERS, Workers, chunks_of

ABOUT = "tokens.json"
_ROWS_AT_ONCE = 1000


def tokenize_table(table: DocumentTable, settings: Settings, folder: Path) -> None:
    texts = table.arrow["text"]
    rows = np.linspace(0, len(table) - 1, min(len(table), SURVEY_TEXTS), dtype=np.int64).tolist()

    def texts_from(row: int) -> Iterator[str]:
        for first in range(row, len(table), _ROWS_AT_ONCE):
            yield from texts.slice(first, _ROWS_AT_ONCE).to_pylist()

    folder.mkdir(parents=True, exist_ok=True)
    with Workers() as workers, TokenFiles(folder) as files, progress("Segmenting", len(table) - files.rows) as advance:
        workers.start(min(settings.runtime.worker_count, 2 * texts.nbytes // WORTH_WORKERS))
        sample = [texts[row].as_py() for row in rows]
        rules, language = with_languages(read_rules(settings), sample, settings.text.language)
        for block in workers.map(Tokenizer(rules), chunks_of(texts_from(files.rows))):
            files.add(block)
            advance(len(block.tokens))
    languages = dict(sorted(files.languages.items()))
    about = {"rules": rules, "language": language, "languages": languages, "tokens": files.tokens}
    (folder / ABOUT).write_bytes(orjson.dumps(about))
    log.info("Segmented %s documents; the main language is %s.", f"{len(table):,}", language)
