import logging
from types import SimpleNamespace

import pytest

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import resolve_inputs
from lda_cli.sources.load import Loader


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def load(tmp_path, caplog, monkeypatch):
    """Reads files whole. Keywords are `data` settings, or whole sections."""
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    monkeypatch.setattr(log, "propagate", False)
    caplog.set_level(logging.INFO, log.name)

    def load(*paths, skip=(), extra=(), **keys):
        sections = {name: keys.pop(name) for name in ("temporal", "text", "runtime") if name in keys}
        caplog.clear()
        loader = Loader(resolve_inputs(paths, tmp_path / "spool", skip), Settings(data=keys, **sections), extra)
        batches = list(loader)
        return SimpleNamespace(
            sizes=list(map(len, batches)),
            ids=[cell for batch in batches for cell in batch.ids],
            texts=[cell for batch in batches for cell in batch.texts],
            times=[str(time) for batch in batches if batch.times is not None for time in batch.times],
            columns={name: [cell for batch in batches for cell in batch.columns[name]] for name in batches[0].columns},
            summary=loader.summary(),
            log=caplog.text,
            warnings=" ".join(record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING),
        )

    return load


@pytest.fixture
def refusal(load):
    """The message with which loading is refused."""

    def refusal(*paths, **keys):
        with pytest.raises(InputError) as raised:
            load(*paths, **keys)
        return str(raised.value)

    return refusal
