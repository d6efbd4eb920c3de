"""Text with no columns: a document a line, or a document a file."""

from collections.abc import Iterable, Iterator, Sequence

from lda_cli.sources import limits
from lda_cli.sources.table import Block, Table, without_blank_rows


def lines_table(blocks: Iterable[str], name: str) -> Table:
    def read(positions: Sequence[int]) -> Iterator[Block]:
        done = 0
        for block in blocks:
            lines = block.removesuffix("\n").split("\n")
            yield without_blank_rows(Block(range(done + 1, done + len(lines) + 1), [lines]), lambda row: True)
            done += len(lines)

    return Table(name, ["text"], [], read, plain=True)


def document_table(blocks: Iterable[str], name: str) -> Table:
    """One row, with the file's name as its id."""

    def read(positions: Sequence[int]) -> Iterator[Block]:
        text = ""
        for block in blocks:
            text += block
            if len(text) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(name)
        yield Block([1], [[text], [name]])

    return Table(name, ["text", "id"], [], read, plain=True)
