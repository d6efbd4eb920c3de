"""The group field `predicted_label`, which the output folder's classifier fills in as the rows are read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.errors import InputError
from lda_cli.settings.schema import Settings
from lda_cli.sources.files import Source
from lda_cli.sources.load import Loader
from lda_cli.store.files import file_digest
from lda_cli.store.meta import META
from lda_cli.store.output import OutputFolder

if TYPE_CHECKING:
    from lda_cli.classify.classifier import Classifier

PREDICTED = "predicted_label"
_ROWS_AT_ONCE = 500


class _LabellingLoader(Loader):
    """A column of targets is kept with the rows, so that they can be labelled again."""

    def __init__(self, sources: Sequence[Source], settings: Settings) -> None:
        self._classifier = _classifier(settings)
        fields = [name for name in settings.data.group_fields if name != PREDICTED]
        data = settings.data.model_copy(update={"group_fields": fields})
        target = self._classifier.about.target_column
        super().__init__(sources, settings.model_copy(update={"data": data}), [target] if target else [])

    def __iter__(self) -> Iterator[Documents]:
        return _labelled(super().__iter__(), self._classifier)


class _LoaderWithoutClassifier(Loader):
    """The input may have such a column of its own."""

    def __iter__(self) -> Iterator[Documents]:
        try:
            yield from super().__iter__()
        except InputError as error:
            if f"no column '{PREDICTED}'" not in str(error):
                raise
            raise InputError(f"{error} To have it filled in, run `lda classify train` on this folder first.") from None


def loader_for(sources: Sequence[Source], settings: Settings) -> Loader:
    if PREDICTED not in settings.data.group_fields:
        return Loader(sources, settings)
    return (_LabellingLoader if classifier_fingerprint(settings) else _LoaderWithoutClassifier)(sources, settings)


def relabelled(table: DocumentTable, settings: Settings) -> Iterator[Documents]:
    classifier = _classifier(settings)
    if (target := classifier.about.target_column) and target not in table.column_names:
        raise InputError(f"The new classifier needs the column {target}, which the stored rows lack. Use `lda run`.")
    kept = [name for name in table.column_names if name in (target, *settings.data.group_fields)]
    for batch in _labelled(table.batches(_ROWS_AT_ONCE), classifier):
        yield replace(batch, columns={name: batch.columns[name] for name in kept})


def classifier_fingerprint(settings: Settings) -> str:
    """Empty unless the classifier has a part in reading."""
    meta = _folder(settings) / META
    return file_digest(meta) if PREDICTED in settings.data.group_fields and meta.exists() else ""


def _labelled(batches: Iterable[Documents], classifier: "Classifier") -> Iterator[Documents]:
    from lda_cli.pipeline.labelling import predictions

    for batch, answers in predictions(classifier, batches):
        yield replace(batch, columns=batch.columns | {PREDICTED: [label or "" for label, _ in answers]})


def _classifier(settings: Settings) -> "Classifier":
    from lda_cli.store.classifier import load_classifier

    return load_classifier(_folder(settings))


def _folder(settings: Settings) -> Path:
    return OutputFolder(settings.data.output_path.parent).classifier
