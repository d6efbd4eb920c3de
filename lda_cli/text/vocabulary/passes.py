"""The passes over the stored blocks: one to sample, one to count, and one to write the corpus."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from lda_cli.core.arrays import ArrayWriter
from lda_cli.core.cluster import spread
from lda_cli.core.progress import progress
from lda_cli.core.threads import stream_map
from lda_cli.text.tokens import StoredBlock, Tokens, count_between, read_blocks
from lda_cli.text.vocabulary.dictionary import Selection, Tally
from lda_cli.text.vocabulary.forms import BlockForms, FormCounts
from lda_cli.text.vocabulary.patterns import Patterns

Result = TypeVar("Result")
_FEW_OWN_WORDS = 2  # a text with no more than these beside its boilerplate is a canned one
_MOST_THREADS = 4


@dataclass(frozen=True)
class Passes:
    blocks: Path
    distinct: np.ndarray  # for each row, whether it repeats no earlier one
    workers: int

    def _map(
        self,
        label: str,
        function: Callable[[StoredBlock, np.ndarray], Result],
        mapper: Callable[..., Iterator] = spread,
    ) -> Iterator[Result]:
        """`function` gets a block and its part of `distinct`. It may be sent to a cluster, so must not hold `self`."""
        items = ((block, self.distinct[block.rows]) for block in read_blocks(self.blocks))
        with progress(label, len(self.distinct)) as advance:
            for rows, result in mapper(
                lambda item: (len(item[1]), function(*item)), items, min(self.workers, _MOST_THREADS)
            ):
                yield result
                advance(rows)

    def sample(self, digests: np.ndarray, share: float) -> tuple[Tokens, np.ndarray]:
        """Distinct texts and their languages, chosen by content so that the sample is steady from night to night."""

        def choose(block: StoredBlock, distinct: np.ndarray) -> tuple[Tokens, np.ndarray]:
            chosen = distinct & (block.tokens.lengths > 0) & (digests[block.rows] / 2.0**64 <= share)
            texts = block.tokens.texts(chosen)
            return texts if share >= 1 else Tokens.merged([texts]), block.languages[chosen]

        parts, languages = zip(*self._map("Finding phrases", choose, stream_map), strict=True)
        return Tokens.merged(parts), np.concatenate(languages)

    def count(self, patterns: Patterns) -> tuple[Tally, int]:
        """Each word's document frequencies, and the number of distinct texts that have words."""

        def count_block(block: StoredBlock, distinct: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
            units = patterns.apply(block.tokens)
            tokens = Tokens.merged([units.tokens])
            own = tokens if units.own.all() else tokens.where(units.own)
            first = distinct & (own.lengths > 0)
            canned = (own.lengths < tokens.lengths) & (own.lengths <= _FEW_OWN_WORDS)
            in_first, in_repeats = own.texts(first).document_frequency(), own.texts(~first).document_frequency()
            counts = [in_first + in_repeats, in_first, in_repeats + tokens.texts(canned).document_frequency()]
            return tokens.keys, np.column_stack(counts), int(first.sum())

        tally, texts = Tally(), 0
        for keys, counts, more in self._map("Counting words", count_block):
            tally.add(keys, counts)
            texts += more
        return tally, texts

    def write(self, patterns: Patterns, selection: Selection, folder: Path) -> tuple[FormCounts, dict[str, int]]:
        """Write the training rows, and the corpus with each word as its place in the selection."""

        def encode(
            block: StoredBlock, distinct: np.ndarray
        ) -> tuple[np.ndarray, np.ndarray, np.ndarray, BlockForms, dict[str, int]]:
            units = patterns.apply(block.tokens)
            tokens = units.tokens
            number_of, common = selection.words.find(tokens.keys), selection.too_common.find(tokens.keys)
            numbers = number_of.take(tokens.ids)
            chosen, has_own = units.choose(numbers)
            lengths = count_between(chosen, tokens.offsets)
            # Words dropped as too common are numbered after the others, so that the summary can name them.
            named = np.where(common >= 0, len(selection.words) + common, number_of).take(tokens.ids)
            counts = {
                "empty": np.count_nonzero(lengths == 0),
                "repeats": np.count_nonzero((lengths > 0) & ~distinct),
                "with_boilerplate": np.count_nonzero(count_between(np.flatnonzero(~units.own), tokens.offsets)),
            }
            rows = block.rows.start + np.flatnonzero(distinct & has_own)
            forms = BlockForms.of(block, units.places, named)
            return numbers.take(chosen), lengths, rows, forms, {name: int(count) for name, count in counts.items()}

        all_forms, totals = FormCounts(), Counter(documents=len(self.distinct))
        with (
            ArrayWriter(folder / "tokens.npy", np.int32) as ids,
            ArrayWriter(folder / "offsets.npy", np.int64) as offsets,
            ArrayWriter(folder / "training_rows.npy", np.int64) as training,
        ):
            offsets.append(np.zeros(1))
            for numbers, lengths, rows, forms, counts in self._map("Writing the corpus", encode):
                offsets.append(ids.length + np.cumsum(lengths))
                ids.append(numbers)
                training.append(rows)
                all_forms.add(forms)
                totals.update(counts)
        return all_forms, {**totals, "training_documents": training.length, "tokens": ids.length}
