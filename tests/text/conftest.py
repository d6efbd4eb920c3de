import pytest

from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.settings.schema import Settings
from lda_cli.text.prepare import Prepared, prepare_corpus
from lda_cli.text.preview import token_lines
from lda_cli.text.tokenize import tokenize_table


@pytest.fixture(scope="session")
def words():
    """The words of one text, or of each of a list of texts. Keywords are sections of the settings."""

    def of(texts, **sections):
        if isinstance(texts, str):
            return of([texts], **sections)[0]
        batches = token_lines([Documents([""] * len(texts), texts)], Settings(**sections))
        return [line.split() for lines in batches for line in lines]

    return of


@pytest.fixture(scope="session")
def prepare(tmp_path_factory):
    """Both text stages, on a list of texts."""

    def run(texts, earlier=None, **sections):
        folder, settings = tmp_path_factory.mktemp("text"), Settings(**sections)
        table = DocumentTable.write(folder / "rows.arrow", [Documents([""] * len(texts), texts)])
        tokenize_table(table, settings, folder / "tokens")
        prepare_corpus(folder / "tokens", settings, folder / "corpus", earlier and earlier.folder)
        return Prepared.load(folder / "corpus")

    return run
