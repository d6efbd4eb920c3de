"""`lda classify train`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lda_cli.classify.classifier import Classifier, Description, worth_of
from lda_cli.classify.encoder import Encoder, find_encoder, suited_to
from lda_cli.classify.examples import Examples, gather, openings
from lda_cli.classify.features import RUN_TOPICS, word_columns
from lda_cli.classify.fitting import Learner
from lda_cli.classify.learning import RunModel, learn_features
from lda_cli.classify.signs import Signs
from lda_cli.core.documents import Documents, DocumentTable
from lda_cli.core.log import log
from lda_cli.pipeline.stages.documents import hashes_of, table_of
from lda_cli.pipeline.stages.inputs import allowed_mode, find_inputs, restrict_logs
from lda_cli.pipeline.workspace import Workspace, hold
from lda_cli.settings.request import Request
from lda_cli.sources.load import bare_loader
from lda_cli.store.classifier import publish_classifier, refuse_foreign_classifier, save_classifier
from lda_cli.text.prepare import Prepared, prepare_corpus
from lda_cli.text.recipe import Recipe
from lda_cli.text.tokenize import tokenize_table
from lda_cli.text.tokenizer import Tokenizer

_RUN_TEXTS = 100_000


def train_classifier(request: Request, label: str, target: str | None, neutral: str | None) -> Classifier:
    # A sign-off or a rare word may be just what tells the classes apart, and runs of words stand in for phrases.
    ours = {"phrases.enabled": False, "text.drop_boilerplate": False, "text.word_forms": "lemma" if target else "stem"}
    with hold(request.output_folder) as output:
        refuse_foreign_classifier(output)
        space = Workspace(output, replace(request, values=ours | request.values))
        settings = space.settings
        sources = find_inputs(settings.data.input_path, settings, output, space.new_folder("spool"))
        mode = allowed_mode(sources, output) & (space.last.record.mode if space.last else 0o777)
        restrict_logs(mode)
        batches = bare_loader(sources, settings, [label, target] if target else [label])
        examples = gather(batches, label, target, _run_texts(space), settings)
        classifier = _learn(examples, space, label, target, examples.neutral(neutral, guess=bool(target)))
        built = space.new_folder("classifier")
        save_classifier(classifier, built)
        built.chmod(built.stat().st_mode & mode)
        publish_classifier(built, output)
        counts = f"{len(examples.texts):,} labelled and {len(examples.unlabelled):,} unlabelled"
        log.info("Trained on %s texts. The classifier is in %s.", counts, output.classifier)
        return classifier


def _learn(examples: Examples, space: Workspace, label: str, target: str | None, neutral: int | None) -> Classifier:
    settings, labels = space.settings, examples.labels
    prepared, run = _prepare(examples, space), _run_model(space)
    features, blocks = learn_features(examples, prepared, settings, run, _encoder(examples, prepared, space))
    if RUN_TOPICS in blocks:
        log.info("Using the %d topics of the model in %s.", blocks[RUN_TOPICS].shape[1], space.output.path)
    rows, signs = features.joined(blocks), Signs(features, blocks, run.names if run else [])
    is_stance = bool(target) or neutral is not None
    learner = Learner(settings.classify.method, is_stance, word_columns(blocks), settings.model.random_state)
    del blocks

    stages, behind, targets = {}, [], np.array(examples.targets, object)
    for value in sorted(set(targets)):
        chosen = np.flatnonzero(targets == value)
        own, classes = rows[chosen] if target else rows, examples.classes[chosen]
        if len(set(classes)) == 1:
            log.warning("Every row about %s is labelled %s, so all will be.", value, labels[classes[0]])
        stages[value] = learner.stages(own, classes, neutral if settings.classify.stages == 2 else None)
        found = dict(signs.of(stages[value], [examples.texts[row] for row in chosen], own, classes))
        behind += [{"target": value or None, "label": labels[place], **found[place]} for place in sorted(found)]

    columns = {f"data.{key}": value for key in ("text_field", "id_field") if (value := getattr(settings.data, key))}
    worth = worth_of(np.bincount(examples.classes), neutral)
    about = Description(labels, label, target, None if neutral is None else labels[neutral], worth, columns, behind)
    return Classifier(about, features, stages, np.unique(hashes_of(examples.texts)))


def _encoder(examples: Examples, prepared: Prepared, space: Workspace) -> Encoder | None:
    if not (name := space.settings.classify.encoder):
        return None
    if name == "auto":
        name = suited_to(Tokenizer(Recipe.load(prepared.folder).rules).cut(openings(examples.texts)).languages)
    log.info("Using the encoder %s.", name)
    return Encoder(find_encoder(name, space.request.locate("classify.encoder", name), space.new_folder("encoder")))


def _run_texts(space: Workspace) -> Iterator[str]:
    """The last run's documents, or a sample of them, as unlabelled text."""
    if space.last:
        table = table_of(space.last.folder / "documents")
        for batch in table.batches(space.settings.runtime.batch_size):
            for text, drawn in zip(batch.texts, hashes_of(batch.texts) % len(table) < _RUN_TEXTS, strict=True):
                if drawn:
                    yield text


def _run_model(space: Workspace) -> RunModel | None:
    if not (model := space.earlier):
        return None
    names = {topic["topic_id"]: topic["name"] for topic in model.meta.topics}
    return RunModel(Recipe.load(model.folder), model.topics, [names.get(i, "") for i in model.topics.ids])


def _prepare(examples: Examples, space: Workspace) -> Prepared:
    texts, settings = examples.texts + examples.unlabelled, space.settings
    if settings.dictionary.min_df == "auto" and len(texts) >= 1000:
        settings = settings.model_copy(update={"dictionary": settings.dictionary.model_copy(update={"min_df": 2})})
    work = space.output.work
    tokenize_table(
        DocumentTable.write(work / "texts", [Documents([""] * len(texts), texts)]), settings, work / "tokens"
    )
    prepare_corpus(work / "tokens", settings, work / "corpus")
    return Prepared.load(work / "corpus")
