import pytest

from tests.command import run_lda


@pytest.fixture(scope="session")
def lda(tmp_path_factory):
    """Run the real command: `lda("run", "a.csv", cwd=folder, input="text")` gives .code, .stdout and .stderr.

    See `tests.command.run_lda` for the other arguments. Without `cwd`, it runs in a new empty folder.
    """

    def run(*arguments, cwd=None, **options):
        return run_lda(*arguments, cwd=cwd or tmp_path_factory.mktemp("cwd"), **options)

    return run
