"""A new project folder, from the files that ship with the program."""

from pathlib import Path

from lda_cli.core.bundled import bundled
from lda_cli.core.errors import InputError
from lda_cli.settings.request import SCHEMA_FILE, SETTINGS_FILE

_PATTERNS = (SETTINGS_FILE, SCHEMA_FILE, "logging.conf", "stopwords/*", "data/README.md", "data/sample_*")


def create_project(folder: Path) -> list[Path]:
    """Returns the files that were there already with other content."""
    root, kept = bundled(""), []
    try:
        for source in (path for pattern in _PATTERNS for path in sorted(root.glob(pattern))):
            target = folder / source.relative_to(root)
            if not target.exists() or target.name == SCHEMA_FILE:  # the schema follows the installed version
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(source.read_bytes())
            elif target.read_bytes() != source.read_bytes():
                kept.append(target)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or folder}: {error.strerror}. Choose another folder.") from None
    return kept
