"""The `data` section: where rows come from and where results go."""

from pathlib import Path
from typing import Literal

from lda_cli.settings.section import Auto, OneOrMore, Paths, Section


class DataSettings(Section):
    input_path: Paths = []
    """Files, folders or globs to read; `-` is standard input."""
    output_path: Path = Path("output/topics.json")
    """Where topics.json goes. The other outputs go beside it."""
    vocab_path: Path | None = None
    """Where the vocabulary goes: vocab.tsv in the output folder by default. A `.pkl` name writes a gensim Dictionary."""
    stopwords_path: Paths = []
    """Your own stopword files, used on top of the bundled ones."""
    text_field: OneOrMore[str] = []
    """The column that holds the text, or several to join. By default, the one column of prose."""
    id_field: str | None = None
    """The column that identifies a row. By default a column named `id`, else the row number."""
    group_fields: OneOrMore[str] = []
    """Columns to compare topics across, such as product, region or rating."""
    encoding: str | None = None
    """The encoding of text files, when it is not found correctly."""
    sheet: OneOrMore[str] = []
    """The sheets of a workbook to read. By default, all that have the text column."""
    date_order: Auto | Literal["day_first", "month_first"] = "auto"
    """How to read a date such as 01/02/2024."""
