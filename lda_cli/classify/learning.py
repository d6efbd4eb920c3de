"""Learning the features from all the text at hand, with or without labels."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lda_cli.classify.encoder import Encoder
from lda_cli.classify.examples import Examples
from lda_cli.classify.features import AXES, ENCODER, RUN_TOPICS, STEMS, VECTORS, Blocks, Extractors, Features
from lda_cli.classify.grams import RUNS, Grams
from lda_cli.classify.vectors import WordVectors, read_pretrained
from lda_cli.core.corpus import Corpus
from lda_cli.core.log import log, quietly
from lda_cli.core.topics import Topics
from lda_cli.models.tfidf import inverse_frequencies, principal_axes
from lda_cli.settings.model import ModelSettings
from lda_cli.settings.schema import Settings
from lda_cli.text.prepare import Prepared
from lda_cli.text.recipe import Recipe
from lda_cli.text.tokenizer import Tokenizer

TOPIC_COUNTS = (10, 20, 40, 80)  # models of several grains err in different places

# Each block's part in the likeness of two texts, chosen by cross-validation.
_WEIGHTS = {STEMS: 0.5, "word_runs": 1.0, "character_runs": 2.0, AXES: 0.4, VECTORS: 0.5, ENCODER: 3.0}
_TOPICS_WEIGHT = 0.25
_ENOUGH_LABELS, _MOST_BOOST = 100, 4.0  # with fewer labels a class, topics and vectors count for more
_ENOUGH_TOKENS = 20_000  # with less text to learn them from, topics and vectors count for less
_VECTOR_TOKENS, _VECTOR_WINDOW = 1_500_000, 10  # a wide window groups words by subject
_GRAM_TEXTS = 20_000
_AXES, _AXES_TEXTS = 50, 5000


@dataclass(frozen=True)
class RunModel:
    """The output folder's topic model."""

    recipe: Recipe
    topics: Topics
    names: list[str]


def learn_features(
    examples: Examples, prepared: Prepared, settings: Settings, run: RunModel | None, encoder: Encoder | None
) -> tuple[Features, Blocks]:
    """`prepared` holds the labelled texts and then the unlabelled. Also returns the blocks of the labelled."""
    wanted = ["words"] if settings.classify.method == "naive_bayes" else list(settings.classify.features)
    recipe, corpus = Recipe.load(prepared.folder), prepared.corpus.take(prepared.training_rows)
    texts = examples.texts + examples.unlabelled[: max(_GRAM_TEXTS - len(examples.texts), 0)]
    run, stance = run if "topics" in wanted else None, any(examples.targets)
    topics, vectors = _topics_and_vectors(corpus, recipe, texts, settings, wanted)
    idf = inverse_frequencies(corpus) if "words" in wanted else None
    grams = [Grams.learn(kind, texts, fewest=2 if stance else 1) for kind in RUNS if "words" in wanted]
    extractors = Extractors(recipe, idf, grams)
    extractors = replace(
        extractors,
        axes=_axes(extractors, texts, settings)
        if stance and grams and settings.classify.method != "naive_bayes"
        else None,
        topics=topics | ({RUN_TOPICS: run.topics} if run else {}),
        run_recipe=run.recipe if run else None,
        vectors=vectors,
        encoder=encoder,
    )
    return weigh(extractors, examples, len(corpus.tokens), pretrained=bool(settings.classify.vectors_path))


def weigh(extractors: Extractors, examples: Examples, tokens: int, pretrained: bool) -> tuple[Features, Blocks]:
    """`tokens` is the amount of text that the extractors were learnt from."""
    blocks = extractors(examples.texts)
    centres = {
        name: block.sum(axis=0) / np.float32(block.any(axis=1).sum() + 1)
        for name, block in blocks.items()
        if isinstance(block, np.ndarray)
    }
    weights = _weights(extractors, examples, tokens, pretrained)
    total = sum(weights[name] for name in blocks)
    return Features(extractors, {name: (weights[name] / total) ** 0.5 for name in blocks}, centres), blocks


def _weights(extractors: Extractors, examples: Examples, tokens: int, pretrained: bool) -> dict[str, float]:
    per_class = len(examples.texts) / len(examples.labels) / max(len(set(examples.targets)), 1)
    boost = min(max(_ENOUGH_LABELS / per_class, 1), _MOST_BOOST)
    if extractors.axes is not None:  # they do a part of the same work
        boost /= 2
    trust = min(tokens / _ENOUGH_TOKENS, 1)
    evidence = {name: float(topics.sizes.sum()) for name, topics in extractors.topics.items()}
    weights = dict(_WEIGHTS)
    weights[AXES] *= trust
    weights[VECTORS] *= boost if pretrained else boost * trust
    for name, seen in evidence.items():
        weights[name] = _TOPICS_WEIGHT * boost**1.5 * min(seen / _ENOUGH_TOKENS, 1) * seen / sum(evidence.values())
    return weights


def _axes(words: Extractors, texts: list[str], settings: Settings) -> np.ndarray:
    blocks = words(texts[:: len(texts) // _AXES_TEXTS + 1])
    scales = np.concatenate(
        [np.full(block.shape[1], _WEIGHTS[name] ** 0.5, np.float32) for name, block in blocks.items()]
    )
    rows = sparse.hstack(list(blocks.values()), format="csr")
    rows.data *= scales[rows.indices]
    return (principal_axes(rows, _AXES, settings.model.random_state)[1] * scales).T.astype(np.float16, order="C")


def _topics_and_vectors(
    corpus: Corpus, recipe: Recipe, texts: list[str], settings: Settings, wanted: Sequence[str]
) -> tuple[dict[str, Topics], WordVectors | None]:
    """Word2Vec takes one core, so the topic models are fitted beside it on the others."""
    workers = settings.runtime.worker_count
    if workers == 1 or settings.classify.vectors_path or not {"topics", "vectors"} <= {*wanted}:
        vectors = _word_vectors(corpus, recipe, texts, settings) if "vectors" in wanted else None
        return _topic_models(corpus, settings) if "topics" in wanted else {}, vectors
    import gensim  # noqa: F401  (two threads must not import it at once)

    others = settings.model_copy(update={"runtime": settings.runtime.model_copy(update={"workers": workers - 1})})
    with ThreadPoolExecutor(1) as aside:
        training = aside.submit(_word_vectors, corpus, recipe, texts, settings)
        return _topic_models(corpus, others), training.result()


def _topic_models(corpus: Corpus, settings: Settings) -> dict[str, Topics]:
    from lda_cli.models.fit import fit

    plain = settings.model_copy(update={"model": ModelSettings(random_state=settings.model.random_state)})
    most = max(min(len(corpus), len(corpus.vocabulary)) // 4, 2)
    counts = sorted({min(k, most) for k in TOPIC_COUNTS})
    log.info("Fitting models of %s topics.", ", ".join(map(str, counts)))
    with quietly():
        return {f"topics_{k}": fit(corpus, k, plain).topics for k in counts}


def _word_vectors(corpus: Corpus, recipe: Recipe, texts: list[str], settings: Settings) -> WordVectors:
    from lda_cli.models.word_vectors import MOST_EPOCHS, train_word_vectors

    tokenizer = Tokenizer(recipe.rules)
    if path := settings.classify.vectors_path:
        return read_pretrained(path, tokenizer, texts)
    epochs = min(max(_VECTOR_TOKENS // len(corpus.tokens), 2), MOST_EPOCHS)
    vectors = train_word_vectors(corpus, settings.model.random_state, window=_VECTOR_WINDOW, epochs=epochs)
    return WordVectors.of(recipe.words.hashes, vectors[recipe.word_ids], tokenizer, texts)
