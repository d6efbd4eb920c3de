"""Help, logs, pipes and cron."""

import os
import subprocess
import sys

import click
import pytest

from lda_cli.cli import COMMANDS
from lda_cli.cli import lda as group
from tests.support import planted_rows, read_json, write_csv, write_lines

USERS_LOGGING = """\
[loggers]
keys=root,lda_trainer
[handlers]
keys=console,file
[formatters]
keys=plain
[logger_root]
level=INFO
handlers=console
[logger_lda_trainer]
level=DEBUG
handlers=console,file
qualname=lda_trainer
propagate=0
[handler_console]
class=StreamHandler
formatter=plain
args=(sys.stdout,)
[handler_file]
class=FileHandler
formatter=plain
args=('my/logs/train.log', 'a')
[formatter_plain]
format=LOG %(message)s
"""


@pytest.fixture(scope="module")
def project(lda, tmp_path_factory):
    folder = tmp_path_factory.mktemp("init") / "项目"
    lda("init", folder).ok()
    return folder


@pytest.fixture(scope="module")
def nightly(lda, project):
    write_csv(project / "工单.csv", planted_rows(200, language="zh"))
    cron = {"PATH": "/usr/bin:/bin", "HOME": os.environ["HOME"]}
    return lda("run", project / "工单.csv", "-c", project / "setting.conf", "-k", 4, "--quiet", env=cron)


def test_a_quiet_run_under_cron_prints_nothing(project, nightly):
    assert nightly == (0, "", "")
    assert len(read_json(project / "output/topics.json")) == 4
    assert "Iter" in (project / "logs/lda_training.log").read_text(encoding="utf-8")


def test_a_closed_pipe_is_silent(project, nightly):
    texts = write_lines(project / "many.txt", ["快递 物流"] * 20_000)
    command = [sys.executable, "-m", "lda_cli", "infer", texts]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b'{"id":"1"')
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_sample_shows_a_sweep_groups_and_a_spike(lda, project, tmp_path):
    lda("run", "-o", tmp_path, cwd=project).ok()
    assert (tmp_path / "sweep.csv").exists()
    assert "spike" in {alert["kind"] for alert in read_json(tmp_path / "alerts.json")}
    assert "region" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_init_keeps_what_is_there(lda, tmp_path):
    (tmp_path / "setting.conf").write_text("model: {n_topics: 3}")
    assert "setting.conf" in lda("init", cwd=tmp_path).ok().stderr
    assert (tmp_path / "setting.conf").read_text() == "model: {n_topics: 3}"
    assert (tmp_path / "stopwords/en.txt").exists()


def test_a_users_logging_conf_works_from_anywhere_and_stays_out_of_results(lda, tmp_path):
    write_csv(tmp_path / "a.csv", planted_rows(40))
    (tmp_path / "setting.conf").write_text("data: {input_path: a.csv}\nmodel: {n_topics: 2}")
    (tmp_path / "logging.conf").write_text(USERS_LOGGING, encoding="utf-8-sig")
    result = lda("run", "-c", tmp_path / "setting.conf").ok()
    assert "LOG Iter" in result.stderr and "LOG" not in result.stdout
    assert "LOG Iter" in (tmp_path / "my/logs/train.log").read_text()
    (tmp_path / "logging.conf").write_text("[loggers]\n")
    result = lda("run", cwd=tmp_path)
    assert result.code == 2 and "logging.conf" in result.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    assert "Example" in group.resolve_command(click.Context(group), [name])[1].help


def test_help_imports_no_library_but_click():
    command = [sys.executable, "-X", "importtime", "-m", "lda_cli", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click\n" in imports
    assert not any(f" {name}\n" in imports for name in ("numpy", "pydantic", "yaml", "rich"))
