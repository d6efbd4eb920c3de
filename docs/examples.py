"""The code blocks of the docs, for the tests that run them and for refreshing the output that they show."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
# These start in a folder fresh from `lda init`, and show what lda really prints for the sample.
SAMPLE_PAGES = [ROOT / "README.md", ROOT / "README.zh-CN.md", ROOT / "docs/tutorial.md"]

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_NEEDS = re.compile(r"^.*# (Needs |需要)", re.MULTILINE)
_PROMPTED = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    language: str
    text: str

    @property
    def runnable(self) -> str:
        """A `# Needs ...` comment marks its line and the rest of the block as needing what a scratch folder lacks."""
        return _NEEDS.split(self.text)[0]

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each script that can be run, with the output that the page shows for it."""
        if self.language == "console":
            return _PROMPTED.findall(self.runnable)
        return [(self.runnable, "")] if self.language == "sh" and self.runnable else []


def blocks(page: Path) -> list[Block]:
    return [Block(*parts) for parts in FENCE.findall(page.read_text(encoding="utf-8"))]
