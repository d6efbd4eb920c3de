"""Where the files that ship with the program are: settings, stopwords and the sample."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def bundled(name: str) -> Path:
    """A wheel carries these files inside the package; a checkout has them at its top level."""
    packaged = _PACKAGE / "bundled"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / name
