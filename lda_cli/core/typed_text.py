"""Small files that a person wrote, in whatever encoding their editor chose."""

from pathlib import Path

from lda_cli.core.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp932", "cp1252"]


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
        text = content.decode(_encoding(content))
    except UnicodeError:
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.") from None
    return "\n".join(text.lstrip("\ufeff").rstrip("\x1a").splitlines())


def _encoding(content: bytes) -> str:
    # Pages of English comments would outvote the one Chinese column name.
    telling = content if b"\0" in content else b"\n".join(line for line in content.splitlines() if not line.isascii())
    if not telling:
        return "ascii"
    import chardet

    return chardet.detect(telling, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"
