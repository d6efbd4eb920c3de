import shutil

import pytest

from tests.support import planted_rows, write_csv

SETTINGS = "data:\n  input_path: tickets.csv\nmodel:\n  n_topics: 4\ntemporal:\n  time_field: time\n"


@pytest.fixture(scope="session")
def first_run(lda, tmp_path_factory):
    """A project after one run on four planted themes, and that run's result. Do not change it."""
    folder = tmp_path_factory.mktemp("first")
    write_csv(folder / "tickets.csv", planted_rows())
    (folder / "setting.conf").write_text(SETTINGS)
    return folder, lda("run", cwd=folder).ok()


@pytest.fixture
def project(first_run, tmp_path):
    """A copy of it."""
    return shutil.copytree(first_run[0], tmp_path / "project")


@pytest.fixture
def out(project):
    return project / "output"
