"""How large an input may be. Each limit is far above real use, and is listed in docs/input.md."""

from lda_cli.core.errors import InputError

DOCUMENT_CHARACTERS = 10_000_000
JSON_CHARACTERS = 250_000_000  # JSON is parsed whole, unlike JSON Lines
WORKBOOK_BYTES = 2_000_000_000  # unpacked
SHEET_CELLS = 100_000_000  # the rectangle around the filled cells, which is held whole
GZIP_FREE_BYTES = 100_000_000  # past this much, GZIP_RATIO applies
GZIP_RATIO = 500


def too_long(place: str) -> InputError:
    return InputError(
        f"{place} is longer than {DOCUMENT_CHARACTERS:,} characters, the limit for one document. "
        "Split it into several lines, rows or files."
    )


def check_json_size(characters: int, name: str) -> None:
    if characters > JSON_CHARACTERS:
        raise InputError(
            f"{name} is JSON of over {JSON_CHARACTERS:,} characters, the limit. "
            "Save it as JSON Lines, which may be any size: jq -c '.[]'"
        )
