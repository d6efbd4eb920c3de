"""Using a saved classifier: predicting, and scoring against known labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lda_cli.classify.classifier import Classifier
from lda_cli.classify.examples import MOST_LABELS, LabelSpellings
from lda_cli.classify.scores import Pairs, score
from lda_cli.core.documents import Documents
from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.settings.load import load_settings
from lda_cli.settings.request import INPUT, Request
from lda_cli.sources.layout.names import listed
from lda_cli.sources.load import stream
from lda_cli.store.classifier import find_classifier, load_classifier
from lda_cli.store.output import OutputFolder
from lda_cli.text.hashing import hash_word

Answers = list[tuple[str | None, float | None]]


def open_classifier(folder: Path) -> Classifier:
    if found := find_classifier(OutputFolder(folder)):
        return load_classifier(found)
    raise InputError(
        f"There is no classifier in {folder}. Start with `lda classify train`, or name its folder with -m."
    )


def read(classifier: Classifier, request: Request, inputs: tuple[Path, ...], *columns: str) -> Iterator[Documents]:
    request = replace(request, values=classifier.about.columns | request.values)
    settings = load_settings(request.with_flags({INPUT: list(inputs or ["-"])}))
    return stream(settings.data.input_path, settings, list(filter(None, [classifier.about.target_column, *columns])))


def predictions(classifier: Classifier, batches: Iterable[Documents]) -> Iterator[tuple[Documents, Answers]]:
    warned = False
    for batch in batches:
        targets = classifier.targets(batch.columns, len(batch))
        if not warned and (unknown := sorted(set(targets) - classifier.stages.keys())):
            known, warned = listed(list(classifier.stages)), True
            log.warning("Rows about %s get no label: the classifier knows only %s.", listed(unknown), known)
        yield batch, classifier.predict(batch.texts, targets)


def evaluate(classifier: Classifier, batches: Iterable[Documents], column: str) -> dict[str, Any]:
    about, spellings = classifier.about, LabelSpellings(classifier.about.labels)
    by_target: dict[str, Pairs] = defaultdict(Counter)
    labels, seen = dict.fromkeys(about.labels), 0
    for batch, answers in predictions(classifier, batches):
        truths, targets = spellings(batch.columns[column]), classifier.targets(batch.columns, len(batch))
        labels |= dict.fromkeys(filter(None, truths))
        if len(labels) > 2 * MOST_LABELS:
            raise InputError(f"{column} has over {MOST_LABELS} labels that the classifier lacks. Check --label.")
        hashes = []
        for text, true, target, (found, _) in zip(batch.texts, truths, targets, answers, strict=True):
            if text and true:
                by_target[target][true, found] += 1
                hashes.append(hash_word(text))
        seen += int(np.isin(np.array(hashes, np.uint64), classifier.trained_on).sum())
    if not by_target:
        raise InputError(f"No row has both text and a label in {column}, so there is nothing to score. Check --label.")
    if new := list(labels)[len(about.labels) :]:
        log.warning("The classifier was not trained on %s; those rows count as errors.", listed(new))
    scores = score(sum(by_target.values(), Counter()), list(labels), about.neutral)
    if seen > 0.1 * scores["documents"]:
        log.warning("%d of these %d texts were trained on, which flatters the scores.", seen, scores["documents"])
    if about.target_column:
        scores["targets"] = {name: score(by_target[name], list(labels), about.neutral) for name in sorted(by_target)}
    return scores | {"seen_in_training": seen, "signs": about.signs}
