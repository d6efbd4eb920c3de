"""The files that segmenting writes. After a kill they are carried on from their last checkpoint."""

import os
import shutil
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import numpy as np
import orjson

from lda_cli.core.arrays import ArrayWriter, map_array
from lda_cli.core.checkpoints import next_checkpoint
from lda_cli.core.log import log
from lda_cli.text.tokens import Block

BLOCKS = "blocks.bin"
DIGESTS = "digests.npy"


class TokenFiles:
    """They grow beside the checkpoint, which says how much of them is sound, and move into `folder` when whole."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._checkpoint = folder, next_checkpoint()
        self._growing = self._checkpoint.path.parent if self._checkpoint else folder
        self.rows, self.tokens, size, languages = 0, 0, 0, {}
        if self._checkpoint and self._checkpoint.path.exists():
            self.rows, self.tokens, size, languages = orjson.loads(self._checkpoint.path.read_bytes())
            log.info("Resumed segmenting from its checkpoint, after %s documents.", f"{self.rows:,}")
        self.languages: Counter[str] = Counter(languages)
        self._growing.mkdir(parents=True, exist_ok=True)
        self._files = ExitStack()
        self._blocks = self._files.enter_context((self._growing / BLOCKS).open("r+b" if size else "wb"))
        self._blocks.truncate(self._blocks.seek(size))
        self._digests = self._files.enter_context(ArrayWriter(self._growing / DIGESTS, np.uint64, self.rows))

    def start_from(self, folder: Path, tokens: int, languages: dict[str, int]) -> None:
        with (folder / BLOCKS).open("rb") as blocks:
            shutil.copyfileobj(blocks, self._blocks)
        self._digests.append(map_array(folder / DIGESTS))
        self.rows, self.tokens, self.languages = self._digests.length, tokens, Counter(languages)

    def add(self, block: Block) -> None:
        block.write(self._blocks)
        self._digests.append(block.digests)
        codes, counts = np.unique(block.languages[block.languages != b""], return_counts=True)
        self.languages.update(dict(zip(codes.astype(str).tolist(), counts.tolist(), strict=True)))
        self.rows, self.tokens = self.rows + len(block.tokens), self.tokens + len(block.tokens.ids)
        if self._checkpoint and self._checkpoint.is_due:
            self._blocks.flush()
            os.fsync(self._blocks.fileno())
            self._digests.sync()
            with self._checkpoint.saving() as file:
                file.write(orjson.dumps([self.rows, self.tokens, self._blocks.tell(), self.languages]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._files.close()
        if self._checkpoint and not failure:
            self._checkpoint.path.unlink(missing_ok=True)
            for name in (BLOCKS, DIGESTS):
                (self._growing / name).rename(self._folder / name)
