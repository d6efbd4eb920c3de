"""The script that people write today, as the end-to-end baseline: raw text in, report out.

    usual_script.py CORPUS.jsonl[.gz] OUT_DIR --language en|zh [--k 20] [--passes 15]

Prints JSON with the seconds that each stage took. Needs gensim, jieba, nltk, pandas and openpyxl.
"""

import argparse
import json
import re
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from gensim.corpora import Dictionary
from gensim.models import LdaModel, Phrases
from gensim.parsing.preprocessing import STOPWORDS


def tokenizer(language: str) -> Callable[[str], list[str]]:
    if language == "zh":
        import jieba

        return lambda text: [w for w in jieba.cut(text) if len(w) > 1 and w.isalpha()]
    from nltk.stem import SnowballStemmer

    stem = SnowballStemmer("english").stem
    return lambda text: [stem(w) for w in re.findall(r"[a-z]{3,}", text.lower()) if w not in STOPWORDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--language", choices=["en", "zh"], required=True)
    parser.add_argument("--k", type=int, default=20)
    parser.add_argument("--passes", type=int, default=15)
    args = parser.parse_args()
    marks = {"start": time.perf_counter()}

    tokenize = tokenizer(args.language)
    texts = pd.read_json(args.corpus, lines=True)["text"]
    documents = [tokenize(re.sub(r"<[^>]+>", " ", text)) for text in texts]
    marks["segment"] = time.perf_counter()

    phrases = Phrases(documents, min_count=10, threshold=50).freeze()
    documents = [phrases[document] for document in documents]
    dictionary = Dictionary(documents)
    dictionary.filter_extremes(no_below=5, no_above=0.2, keep_n=50_000)
    corpus = [dictionary.doc2bow(document) for document in documents]
    marks["dictionary"] = time.perf_counter()

    model = LdaModel(
        corpus, args.k, dictionary, passes=args.passes, alpha="auto", eta="auto", eval_every=None, random_state=1
    )
    marks["train"] = time.perf_counter()

    gamma, _ = model.inference(corpus)
    counts = (gamma / gamma.sum(axis=1, keepdims=True) > 0.05).sum(axis=0)
    topics = pd.DataFrame(
        {"topic_id": t, "top_words": [w for w, _ in model.show_topic(t)], "docs_count": int(counts[t])}
        for t in range(args.k)
    )
    args.out.mkdir(parents=True, exist_ok=True)
    topics.to_json(args.out / "topics.json", orient="records", force_ascii=False)
    topics.to_excel(args.out / "topics.xlsx", index=False)
    marks["export"] = time.perf_counter()

    seconds = pd.Series(marks).diff().dropna().round(1).to_dict()
    print(json.dumps({**seconds, "total": round(marks["export"] - marks["start"], 1)}))


if __name__ == "__main__":
    main()
