"""Model-written texts for the tests of this package."""

import random
from itertools import product

from tests.support import planted_texts

FILLER = ["".join(letters) for letters in product("bdfgklnprt", "aiou", "bdfgkmnp", "ao", "kpt")]

ODDS_AND_ENDS = [
    *("delivery", "Deliveries", "new york", "New York City", "the", "isn't", "refund", "e-mail", "iOS17", "C++", "42"),
    *("due", "to", "in order", "new of york", "of"),
    *("快递", "太慢了", "退款申请", "電池續航", "A股", "（ノへ￣）", "ログインできない", "来客数が減った", "ｶﾞｲﾄﾞ"),
    *("das Paket ist nicht da", "доставка", "café", "cafe\u0301", "ﬁle", "😀", "\u200b", "\0", "\x01", "½", "İ"),
    *("<b>", "</p>", "<script>", "</script>", "<!--", "-->", "<", ">", "&amp;", "&#x41;", "&#1;", "&", "\\n", "[b]"),
    *("a@b.com", "@", "http://x.io/a", "www.", "width=", '"', "{a:b;", "}", "Ã©", "Regards,\n", "\n--\n", "\n"),
    *(". ", ":", "：", ",", "-", "'", "_", "#", "+", " ", " ", " ", " ", "Edu Trust认证", "*ST舜船"),
]


def jumbles(count, seed=0):
    rng = random.Random(seed)
    return [rng.choice(["", " "]).join(rng.choices(ODDS_AND_ENDS, k=rng.randrange(14))) for _ in range(count)]


def tickets(count=400, seed=0):
    """Sentences on four themes, with some rare words."""
    rng = random.Random(seed)
    return [f"{text.rstrip('.')} {' '.join(rng.sample(FILLER, 2))}." for text in planted_texts(count, seed=seed)]


def shown(prepared, row):
    return [prepared.corpus.vocabulary.words[word] for word in prepared.corpus.document(row)]
