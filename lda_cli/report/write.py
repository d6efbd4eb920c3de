"""Every report of a run, written into one folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lda_cli.core.findings import Findings
from lda_cli.core.log import log
from lda_cli.core.progress import advancing, progress
from lda_cli.core.sweep import Sweep
from lda_cli.core.wording import Phrase
from lda_cli.report.files.csv_file import stream_csv, write_csv
from lda_cli.report.files.topics import write_topics_json
from lda_cli.report.files.lineage import write_lineage_files
from lda_cli.report.page.render import write_page
from lda_cli.report.workbook.sheets import SHEET_ROWS
from lda_cli.report.workbook.structure import write_words_by_window
from lda_cli.report.files.trends import write_trend_files
from lda_cli.report.workbook.book import write_workbook

STOPWORDS_HEADER = Phrase(
    "# Frequent words that say little about a document's topic. Each run writes this file anew.\n"
    "# To drop them, copy it out of this folder, delete those that matter, and name the copy in data.stopwords_path.\n",
    "# 这些词很常见，却几乎无助于区分主题。每次运行都会重写本文件。\n"
    "# 如需去除，请将本文件复制到别处，删掉仍有意义的词，再把副本路径填入 data.stopwords_path。\n",
)


def write_reports(findings: Findings, folder: Path, tidy: bool = False) -> None:
    # Arrow works without the interpreter's lock, so the long tables are written meanwhile.
    with ThreadPoolExecutor(1) as writer:
        long_tables = writer.submit(_write_long_tables, findings, folder, tidy)
        write_topics_json(findings, folder / "topics.json")
        write_workbook(findings, folder / "topics.xlsx")
        write_page(findings, folder / "report.html")
        write_trend_files(findings, folder)
        write_lineage_files(findings, folder)
        write_words_by_window(findings, folder)
        if findings.sweep:
            write_sweep(findings.sweep, folder / "sweep.csv")
        stopwords = STOPWORDS_HEADER(findings.language) + "".join(f"{word}\n" for word in findings.suggested_stopwords)
        (folder / "suggested_stopwords.txt").write_text(stopwords, encoding="utf-8", newline="\n")
        long_tables.result()


def write_sweep(sweep: Sweep, path: Path) -> None:
    rows = [(p.k, p.perplexity, p.coherence, p.diversity, int(p.k == sweep.chosen_k)) for p in sweep.points]
    write_csv(path, ("k", "perplexity", "coherence", "diversity", "chosen"), rows)


def _write_long_tables(findings: Findings, folder: Path, tidy: bool) -> None:
    tables = {"documents.csv": findings.tables.documents}
    if tidy:
        tables["tidy_document_topics.csv"] = findings.tables.document_topics
        tables["tidy_topic_words.csv"] = findings.tables.topic_words
    for name, batches in tables.items():
        with progress(f"Writing {name}", findings.totals.documents if name == "documents.csv" else None) as advance:
            rows = stream_csv(folder / name, advancing(batches(), advance))
        if rows >= SHEET_ROWS:
            log.info("%s has more rows than Excel shows. Open it with Power Query or a script.", name)
