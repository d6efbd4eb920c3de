"""A classifier's folder: JSON, text and .npy files, with its own copy of all that it needs. No pickle."""

import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np

from lda_cli.classify.classifier import Classifier, Description, Stage
from lda_cli.classify.encoder import FILES, Encoder
from lda_cli.classify.features import AXES, RUN_TOPICS, STEMS, VECTORS, Extractors, Features
from lda_cli.classify.grams import RUNS, Grams
from lda_cli.classify.vectors import WordVectors
from lda_cli.core.errors import InputError
from lda_cli.store.files import commit, discard
from lda_cli.store.meta import META, PROGRAM, read_sealed, write_sealed
from lda_cli.store.model import load_topics, save_topics
from lda_cli.store.output import OutputFolder
from lda_cli.text.hashing import HashIndex
from lda_cli.text.recipe import Recipe

FORMAT = 1
_ARRAYS, _REPLACED = "arrays.npz", "replaced-classifier"


def save_classifier(classifier: Classifier, folder: Path) -> None:
    features, parts = classifier.features, classifier.features.extractors
    parts.recipe.save(folder)
    parts.recipe.vocabulary.save(folder)
    for name, topics in parts.topics.items():
        (folder / name).mkdir()
        save_topics(topics, folder / name)
    if parts.run_recipe:
        parts.run_recipe.save(folder / RUN_TOPICS)
    for name, path in parts.encoder.files.items() if parts.encoder else ():
        shutil.copyfile(path, folder / name)
    arrays = {"trained_on": classifier.trained_on} | {f"{name}.centre": at for name, at in features.centres.items()}
    if parts.idf is not None:
        arrays[f"{STEMS}.idf"] = parts.idf
    for grams in parts.grams:
        arrays |= {f"{grams.kind}.hashes": grams.index.hashes, f"{grams.kind}.idf": grams.idf}
    if parts.axes is not None:
        arrays[AXES] = parts.axes
    if vectors := parts.vectors:
        arrays |= {f"{VECTORS}.hashes": vectors.words.hashes, f"{VECTORS}.idf": vectors.idf, VECTORS: vectors.table}
    for target, stages in enumerate(classifier.stages.values()):
        for step, stage in enumerate(stages):
            arrays |= {f"{target}.{step}.{name}": array for name, array in vars(stage).items()}
    np.savez(folder / _ARRAYS, allow_pickle=False, **arrays)
    content = {"about": asdict(classifier.about), "scales": features.scales, "topics": list(parts.topics)}
    content["stages"] = {target: len(stages) for target, stages in classifier.stages.items()}
    write_sealed(folder, FORMAT, content)


def load_classifier(folder: Path) -> Classifier:
    def damaged(fault: str) -> InputError:
        return InputError(f"The classifier in {folder} is damaged: {fault}. Run `lda classify train` again.")

    meta = read_sealed(folder, FORMAT, damaged)
    with np.load(folder / _ARRAYS) as file:
        arrays = dict(file)

    def table(name: str) -> tuple[HashIndex, np.ndarray]:
        return HashIndex(arrays[f"{name}.hashes"]), arrays[f"{name}.idf"]

    def stage(target: int, step: int) -> Stage:
        return Stage(**{name: arrays[f"{target}.{step}.{name}"] for name in Stage.__dataclass_fields__})

    extractors = Extractors(
        Recipe.load(folder),
        arrays.get(f"{STEMS}.idf"),
        [Grams(kind, *table(kind)) for kind in RUNS if kind in meta["scales"]],
        arrays.get(AXES),
        {name: load_topics(folder / name) for name in meta["topics"]},
        Recipe.load(folder / RUN_TOPICS) if RUN_TOPICS in meta["topics"] else None,
        WordVectors(*table(VECTORS), arrays[VECTORS]) if VECTORS in arrays else None,
        Encoder({name: folder / name for name in FILES}) if FILES[0] in meta["files"] else None,
    )
    centres = {name.removesuffix(".centre"): array for name, array in arrays.items() if name.endswith(".centre")}
    stages = {
        target: [stage(place, step) for step in range(count)]
        for place, (target, count) in enumerate(meta["stages"].items())
    }
    features = Features(extractors, meta["scales"], centres)
    return Classifier(Description(**meta["about"]), features, stages, arrays["trained_on"])


def find_classifier(output: OutputFolder) -> Path | None:
    """In an output folder, also one where a replacement was cut short; or the folder itself."""
    folders = (output.classifier, output.private / _REPLACED, output.path)
    return next((folder for folder in folders if (folder / _ARRAYS).exists()), None)


def refuse_foreign_classifier(output: OutputFolder) -> None:
    meta = output.classifier / META
    is_ours = (output.classifier / _ARRAYS).exists() or (meta.is_file() and PROGRAM.encode() in meta.read_bytes())
    if output.classifier.exists() and not is_ours:
        raise InputError(f"{output.classifier} was not written by lda. Move it, or choose another folder with -m.")


def publish_classifier(built: Path, output: OutputFolder) -> None:
    replaced = output.private / _REPLACED
    if output.classifier.exists():
        shutil.rmtree(replaced, ignore_errors=True)
        output.classifier.rename(replaced)
    commit(built, output.classifier)
    if replaced.exists():
        discard(replaced, output.work)
