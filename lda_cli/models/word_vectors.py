"""Skip-gram vectors for a corpus's words, from gensim's Word2Vec."""

from collections.abc import Iterator

import numpy as np

from lda_cli.core.corpus import Corpus

DIMENSIONS = 100
SAMPLE_TOKENS = 3_000_000
TOKENS_OVER_ALL_EPOCHS = 3_000_000  # a small corpus is read more often
FEWEST_EPOCHS, MOST_EPOCHS = 3, 30
LONGEST_SENTENCE = 10_000  # gensim ignores the words after these


class _Sentences:
    """gensim reads its input once for each epoch."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self._corpus = corpus
        self._keys = np.array(corpus.vocabulary.keys, object)
        # In input that is sorted by date or label, the last rows would have the last word.
        self._rows = np.random.default_rng(seed).permutation(len(corpus))

    def __iter__(self) -> Iterator[list[str]]:
        for row in self._rows:
            document = self._corpus.document(row)
            for first in range(0, len(document), LONGEST_SENTENCE):
                yield self._keys[document[first : first + LONGEST_SENTENCE]].tolist()


def train_word_vectors(
    corpus: Corpus, seed: int, dimensions: int = DIMENSIONS, window: int = 5, epochs: int | None = None
) -> np.ndarray:
    """Word ids by dimensions, float32. A word that the corpus, or the sample of a large one, lacks is all zeros.

    One thread trains, because with several the result depends on their timing.
    """
    from gensim.models import Word2Vec

    corpus = corpus.sample(SAMPLE_TOKENS, seed)
    counts, keys = corpus.word_counts(), corpus.vocabulary.keys
    used = np.flatnonzero(counts)
    vectors = np.zeros((len(counts), dimensions), np.float32)
    if len(used) < 2:
        return vectors
    epochs = epochs or min(max(TOKENS_OVER_ALL_EPOCHS // len(corpus.tokens), FEWEST_EPOCHS), MOST_EPOCHS)
    model = Word2Vec(vector_size=dimensions, window=window, sg=1, min_count=1, workers=1, seed=seed)
    model.build_vocab_from_freq({keys[word]: int(counts[word]) for word in used})
    model.train(_Sentences(corpus, seed), total_words=len(corpus.tokens), epochs=epochs)
    vectors[used] = model.wv[[keys[word] for word in used]]
    return vectors
