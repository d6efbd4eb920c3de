"""Every report of a run, written into one folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lda_cli.core.findings import Findings
from lda_cli.core.log import log
from lda_cli.core.progress import advancing, progress
from lda_cli.core.sweep import Sweep
from lda_cli.report.files.csv_file import SHEET_ROWS, stream_csv, write_csv
from lda_cli.report.files.lineage import write_lineage_files
from lda_cli.report.files.stopwords import write_suggested_stopwords
from lda_cli.report.files.topics import write_topics_json
from lda_cli.report.files.trends import write_trend_files, write_words_by_window
from lda_cli.report.page.render import write_page


def write_reports(findings: Findings, folder: Path, tidy: bool = False) -> None:
    from lda_cli.report.workbook.book import write_workbook  # openpyxl is slow to import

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
        write_suggested_stopwords(findings, folder / "suggested_stopwords.txt")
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
