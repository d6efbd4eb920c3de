"""The usual script's way to the topics of new text: tokenise, join phrases, look up, `get_document_topics`.

    python -m benchmarks.peers.usual_inference CORPUS.jsonl.gz en|zh

Prints the characters it handles in a second. Imports, jieba's start and training are not counted.
"""

import re
import sys
import time

import pandas as pd
from gensim.corpora import Dictionary
from gensim.models import LdaModel, Phrases

from benchmarks.peers.usual_script import tokenizer

DOCUMENTS = 2000  # its pace is even, so a part of the corpus shows it
K, PASSES = 20, 5


def main(corpus: str, language: str) -> None:
    texts, tokenize = pd.read_json(corpus, lines=True, nrows=DOCUMENTS)["text"], tokenizer(language)
    tokenize(texts[0])
    start = time.perf_counter()
    documents = [tokenize(re.sub(r"<[^>]+>", " ", text)) for text in texts]
    seconds = time.perf_counter() - start

    phrases = Phrases(documents, min_count=10, threshold=50).freeze()
    dictionary = Dictionary(phrases[documents])
    dictionary.filter_extremes(no_below=5, no_above=0.2, keep_n=50_000)
    bags = [dictionary.doc2bow(phrases[document]) for document in documents]
    model = LdaModel(bags, K, dictionary, passes=PASSES, alpha="auto", eta="auto", eval_every=None, random_state=1)

    start = time.perf_counter()
    for document in documents:
        model.get_document_topics(dictionary.doc2bow(phrases[document]))
    print(texts.str.len().sum() / (seconds + time.perf_counter() - start))


if __name__ == "__main__":
    main(*sys.argv[1:])
