"""The group field `predicted_label`, which the output folder's classifier fills in as the rows are read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lda_cli.core.documents import Documents
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import Source
from lda_cli.sources.load import Loader
from lda_cli.store.files import file_digest
from lda_cli.store.meta import META
from lda_cli.store.output import OutputFolder

PREDICTED = "predicted_label"


class _LabellingLoader(Loader):
    def __init__(self, sources: Sequence[Source], settings: Settings, folder: Path) -> None:
        from lda_cli.store.classifier import load_classifier

        self._classifier, self._fields = load_classifier(folder), settings.data.group_fields
        data = settings.data.model_copy(update={"group_fields": [name for name in self._fields if name != PREDICTED]})
        target = self._classifier.about.target_column
        super().__init__(sources, settings.model_copy(update={"data": data}), [target] if target else [])

    def __iter__(self) -> Iterator[Documents]:
        from lda_cli.pipeline.labelling import predictions

        for batch, answers in predictions(self._classifier, super().__iter__()):
            columns = batch.columns | {PREDICTED: [label or "" for label, _ in answers]}
            yield replace(batch, columns={name: columns[name] for name in self._fields})


def loader_for(sources: Sequence[Source], settings: Settings) -> Loader:
    folder = _classifier_folder(settings)
    return _LabellingLoader(sources, settings, folder) if folder else Loader(sources, settings)


def classifier_fingerprint(settings: Settings) -> list[str]:
    """Empty unless the classifier has a part in reading."""
    folder = _classifier_folder(settings)
    return [file_digest(folder / META)] if folder else []


def _classifier_folder(settings: Settings) -> Path | None:
    folder = OutputFolder(settings.data.output_path.parent).classifier
    return folder if PREDICTED in settings.data.group_fields and (folder / META).exists() else None
