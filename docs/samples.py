"""Refreshes what the READMEs and the tutorial show of the sample: the terminal's output and the report's picture."""

import os
import re
import shutil
import subprocess
import sys
import tty
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from docs.examples import FENCE, ROOT, SAMPLE_PAGES, Block
from lda_cli.pipeline.project import create_project

PICTURES = {"README.md": "report.png", "README.zh-CN.md": "report.zh-CN.png"}
COLUMNS = 100
WINDOW = {"width": 1180, "height": 900}


def refresh() -> None:
    for page in SAMPLE_PAGES:
        with TemporaryDirectory() as scratch:
            _refresh_page(page, Path(scratch))


def _refresh_page(page: Path, folder: Path) -> None:
    create_project(folder)
    here, text = folder, page.read_text(encoding="utf-8")

    def run(match: re.Match[str]) -> str:
        nonlocal here
        if match.start() > text.rfind("```console"):  # later examples need the reader's own files
            return match[0]
        block, shown = Block(*match.groups()), ""
        for script, _ in block.steps:
            printed, here = _in_a_terminal(script, here)
            shown += f"$ {script}\n{printed}"
        if block.language != "console":
            return match[0]
        if page.name in PICTURES:
            _photograph(here / "output/report.html", ROOT / "docs/images" / PICTURES[page.name])
        return f"```console\n{shown}```"

    page.write_text(FENCE.sub(run, text), encoding="utf-8")


def _in_a_terminal(script: str, folder: Path) -> tuple[str, Path]:
    """What the script prints as its results, and the folder in which it ends."""
    screen, terminal = os.openpty()
    tty.setraw(terminal)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": str(COLUMNS), "NO_COLOR": "1"}
    command, printed = ["bash", "-ec", f"{script}\npwd"], b""
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=terminal) as shell:
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the terminal has closed
            while more := os.read(screen, 4096):
                printed += more
    os.close(screen)
    if shell.returncode:
        sys.exit(f"This example failed: {script}")
    *lines, end = re.sub(r"\x1b\[[\d;]*m", "", printed.decode()).splitlines(keepends=True)
    return "".join(lines), Path(end.strip())


def _photograph(report: Path, picture: Path) -> None:
    """The top of the page, with its second topic open."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport=WINDOW, device_scale_factor=1.25)
        tab.goto(report.as_uri())
        topic = tab.locator("details[id^=topic-]").nth(1)
        topic.evaluate("topic => { topic.open = true }")
        box = topic.bounding_box()
        tab.screenshot(path=picture, full_page=True, clip=WINDOW | {"x": 0, "y": 0, "height": box["y"] + box["height"]})
