"""suggested_stopwords.txt."""

from pathlib import Path

from lda_cli.core.findings import Findings
from lda_cli.core.wording import Phrase

_HEADER = Phrase(
    "# Frequent words that say little about a document's topic. Each run writes this file anew.\n"
    "# To drop them, copy it out of this folder, delete those that matter, and name the copy in data.stopwords_path.\n",
    "# 这些词很常见，却几乎无助于区分主题。每次运行都会重写本文件。\n"
    "# 如需去除，请将本文件复制到别处，删掉仍有意义的词，再把副本路径填入 data.stopwords_path。\n",
)


def write_suggested_stopwords(findings: Findings, path: Path) -> None:
    lines = "".join(f"{word}\n" for word in findings.suggested_stopwords)
    path.write_text(_HEADER(findings.language) + lines, encoding="utf-8", newline="\n")
