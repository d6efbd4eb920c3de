"""Stage 2: every row of a run, cleaned and segmented on all cores, into a folder."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson

from lda_cli.core.arrays import ArrayWriter
from lda_cli.core.documents import DocumentTable
from lda_cli.core.log import log
from lda_cli.core.progress import progress
from lda_cli.settings.schema import Settings
from lda_cli.text.survey import SURVEY_TEXTS, with_languages
from lda_cli.text.tokenizer import Tokenizer
from lda_cli.text.wordlists import read_rules
from lda_cli.text.workers import WORTH_WORKERS, Workers, chunks_of

BLOCKS = "blocks.bin"
DIGESTS = "digests.npy"
ABOUT = "tokens.json"
_ROWS_AT_ONCE = 1000


def tokenize_table(table: DocumentTable, settings: Settings, folder: Path) -> None:
    texts = table.arrow["text"]
    rows = np.linspace(0, len(table) - 1, min(len(table), SURVEY_TEXTS), dtype=np.int64).tolist()

    def every_text() -> Iterator[str]:
        for first in range(0, len(table), _ROWS_AT_ONCE):
            yield from texts.slice(first, _ROWS_AT_ONCE).to_pylist()

    folder.mkdir(parents=True, exist_ok=True)
    languages: Counter[str] = Counter()
    tokens = 0
    with (
        Workers() as workers,
        (folder / BLOCKS).open("wb") as blocks,
        ArrayWriter(folder / DIGESTS, np.uint64) as digests,
        progress("Segmenting", len(table)) as advance,
    ):
        workers.start(min(settings.runtime.worker_count, 2 * texts.nbytes // WORTH_WORKERS))
        sample = [texts[row].as_py() for row in rows]
        rules, language = with_languages(read_rules(settings), sample, settings.text.language)
        for block in workers.map(Tokenizer(rules), chunks_of(every_text())):
            block.write(blocks)
            digests.append(block.digests)
            codes, counts = np.unique(block.languages[block.languages != b""], return_counts=True)
            languages.update(dict(zip(codes.astype(str).tolist(), counts.tolist(), strict=True)))
            tokens += len(block.tokens.ids)
            advance(len(block.tokens))
    about = {"rules": rules, "language": language, "languages": dict(sorted(languages.items())), "tokens": tokens}
    (folder / ABOUT).write_bytes(orjson.dumps(about))
    log.info("Segmented %s documents; the main language is %s.", f"{len(table):,}", language)
