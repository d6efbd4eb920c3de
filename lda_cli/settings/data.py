"""The `data` section: where rows come from and where results go."""

import codecs
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from lda_cli.settings.request import DEFAULT_OUTPUT_PATH
from lda_cli.settings.section import Auto, OneOrMore, Paths, Section

# Files that go by one name are nearly always in the wider encoding that Windows writes.
_WIDER = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "shift_jis": "cp932", "iso8859-1": "cp1252"}


class DataSettings(Section):
    input_path: Paths = []
    """Files, folders or globs to read; `-` is standard input."""
    output_path: Path = DEFAULT_OUTPUT_PATH
    """Where topics.json goes. The other outputs go beside it."""
    vocab_path: Path | None = None
    """Where the vocabulary goes; by default vocab.tsv in the output folder. A `.pkl` name gets a gensim Dictionary."""
    stopwords_path: Paths = []
    """Your own stopword files, used on top of the bundled ones."""
    text_field: OneOrMore[str] = []
    """The column that holds the text, or several to join. By default, the one column of prose."""
    id_field: str | None = None
    """The column that identifies a row. By default a column named `id`, else the row number."""
    group_fields: OneOrMore[str] = []
    """Columns to compare topics across, such as product, region or rating."""
    encoding: str | None = None
    """The encoding of text that is not UTF-8, such as gbk, big5 or shift_jis. By default it is found for each file."""
    sheet: OneOrMore[str] = []
    """The sheets of a workbook to read. By default, all that have the text column."""
    date_order: Auto | Literal["day_first", "month_first", "year_first"] = "auto"
    """How to read a date such as 01/02/2024. By default, the other dates in its column decide."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name is None or name.lower() == "auto":
            return None
        try:
            b"a".decode(name, "replace")  # also refuses codecs that are not for text
        except (LookupError, ValueError):
            raise ValueError("not an encoding; try utf-8, gbk, big5, shift_jis, utf-16 or cp1252") from None
        name = codecs.lookup(name).name
        return _WIDER.get(name, name)
