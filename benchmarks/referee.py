"""Scores any topic-word matrix by one yardstick that no engine controls.

perplexity  document completion: shares are fitted on a test document's even tokens, and its odd ones are predicted
npmi        mean NPMI of each topic's ten top words, by co-occurrence in training documents
diversity   share of distinct words among all topics' ten top words
nmi         agreement of each test document's main topic with its label, where there are labels
"""

import gzip
import json
import re
from collections import Counter
from functools import lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.metrics import normalized_mutual_info_score

MIN_DOCUMENTS = 5
MAX_DOCUMENT_SHARE = 0.2
FOLD_IN_PRIOR = 0.1
FOLD_IN_STEPS = 100
TOP_WORDS = 10


def tokenize(text: str, language: str) -> list[str]:
    if language == "en":
        return [w for w in re.findall(r"[a-z]{3,}", text.lower()) if w not in ENGLISH_STOP_WORDS]
    import jieba

    return [w for w in jieba.cut(text) if re.fullmatch(r"[\u4e00-\u9fff]{2,}", w)]


def usable_words(documents: list[list[str]]) -> set[str]:
    frequency = Counter(word for document in documents for word in set(document))
    return {word for word, n in frequency.items() if MIN_DOCUMENTS <= n <= MAX_DOCUMENT_SHARE * len(documents)}


def prepare(corpus: Path, folder: Path, language: str) -> None:
    """Write train.txt and test.txt (a document a line, every tenth one held out), words.txt and labels.json."""
    opener = gzip.open if corpus.suffix == ".gz" else open
    with opener(corpus, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    documents = [tokenize(row["text"], language) for row in rows]
    kept = usable_words(documents)
    pairs = [([w for w in doc if w in kept], row.get("label")) for doc, row in zip(documents, rows, strict=True)]
    pairs = [pair for pair in pairs if len(pair[0]) >= 2]
    train = [doc for i, (doc, _) in enumerate(pairs) if i % 10]
    words = {word for document in train for word in document}
    test = [([w for w in doc if w in words], label) for doc, label in pairs[::10]]

    folder.mkdir(parents=True, exist_ok=True)
    write_lines(folder / "train.txt", [" ".join(doc) for doc in train])
    write_lines(folder / "test.txt", [" ".join(doc) for doc, _ in test])
    write_lines(folder / "words.txt", sorted(words))
    (folder / "labels.json").write_text(json.dumps([label for _, label in test]))


def write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def count_matrix(documents: list[list[str]], index: dict[str, int]) -> sparse.csr_array:
    columns = np.array([index[word] for document in documents for word in document])
    rows = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
    shape = (len(documents), len(index))
    return sparse.coo_array((np.ones(len(columns)), (rows, columns)), shape=shape).tocsr()


def fold_in(counts: sparse.csr_array, phi: np.ndarray) -> np.ndarray:
    theta = np.full((counts.shape[0], len(phi)), 1 / len(phi))
    for d, share in enumerate(theta):
        span = slice(counts.indptr[d], counts.indptr[d + 1])
        rows, n = phi[:, counts.indices[span]], counts.data[span]
        for _ in range(FOLD_IN_STEPS):
            share = share * (rows @ (n / (share @ rows))) + FOLD_IN_PRIOR
            share /= share.sum()
        theta[d] = share
    return theta


def normalised(topic_word: np.ndarray) -> np.ndarray:
    phi = np.maximum(topic_word.astype(np.float64), 1e-30)
    return phi / phi.sum(axis=1, keepdims=True)


def completion(test: list[list[str]], index: dict[str, int], phi: np.ndarray) -> tuple[float, float]:
    """The log-likelihood of the documents' odd tokens, and their number."""
    theta = fold_in(count_matrix([doc[::2] for doc in test], index), phi)
    rest = count_matrix([doc[1::2] for doc in test], index).tocoo()
    return rest.data @ np.log(np.einsum("nk,kn->n", theta[rest.row], phi[:, rest.col])), rest.data.sum()


def npmi(top: np.ndarray, present: sparse.csc_array) -> float:
    columns = present[:, top]
    joint = (columns.T @ columns).toarray() / present.shape[0]
    return float(
        np.mean(
            [
                np.log(joint[a, b] / (joint[a, a] * joint[b, b])) / -np.log(joint[a, b]) if joint[a, b] else -1
                for a, b in combinations(range(len(top)), 2)
            ]
        )
    )


def word_index(folder: Path) -> dict[str, int]:
    return {word: i for i, word in enumerate(read_lines(folder / "words.txt"))}


@lru_cache(maxsize=1)
def presence(folder: Path) -> sparse.csc_array:
    documents = [line.split() for line in read_lines(folder / "train.txt")]
    return count_matrix(documents, word_index(folder)).sign().tocsc()


def score(folder: Path, topic_word: np.ndarray, words: list[str]) -> dict[str, float]:
    """Score a topics x words matrix; `words` names its columns and must cover words.txt."""
    index = word_index(folder)
    column = {word: i for i, word in enumerate(words)}
    phi = normalised(topic_word[:, [column[word] for word in index]])

    test = [line.split() for line in read_lines(folder / "test.txt")]
    likelihood, tokens = completion(test, index, phi)
    present = presence(folder)
    tops = np.argsort(-phi, axis=1)[:, :TOP_WORDS]
    result = {
        "perplexity": round(float(np.exp(-likelihood / tokens)), 1),
        "npmi": round(float(np.mean([npmi(top, present) for top in tops])), 4),
        "diversity": round(len(np.unique(tops)) / tops.size, 3),
    }
    labels = json.loads((folder / "labels.json").read_text())
    if None not in labels:
        main_topic = fold_in(count_matrix(test, index), phi).argmax(axis=1)
        result["nmi"] = round(float(normalized_mutual_info_score(labels, main_topic)), 4)
    return result


def score_run(folder: Path, output: Path) -> dict[str, float]:
    """Score the model in an output folder of lda."""
    return score(folder, np.load(output / "model" / "topic_word.npy"), read_lines(output / "model" / "words.txt"))
