"""Small files that a person wrote, in whatever encoding their editor chose."""

from pathlib import Path

from lda_cli.core.encodings import guess_encoding
from lda_cli.core.errors import InputError


def read_typed_text(path: Path, megabytes: int = 1) -> str:
    """Every kind of line end becomes a line feed."""
    try:
        with path.open("rb") as file:
            content = file.read((megabytes << 20) + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > megabytes << 20:
        raise InputError(f"{path} is larger than {megabytes} MB, the limit for such a file. Check the path.")
    try:
        text = content.decode(guess_encoding(content).encoding)
    except UnicodeError:
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.") from None
    return "\n".join(text.lstrip("\ufeff").rstrip("\x1a").splitlines())
