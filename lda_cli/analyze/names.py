"""Short automatic names, made of a topic's own words and phrases."""

from lda_cli.core.printable import width

SEPARATOR = " / "
PARTS = 3
WIDEST = 34
PHRASE_HEAD_START = 3  # places in the ranking: a phrase says more than a word


def name_topics(top_words: dict[int, list[str]], earlier: dict[int, str], reserved: set[str]) -> dict[int, str]:
    """A distinct name for each topic, none of them `reserved`. Topics that come first choose first."""
    labels = {topic_id: [_label(word) for word in words] for topic_id, words in top_words.items()}
    taken = {_key(name) for name in reserved}
    names: dict[int, str] = {}
    for topic_id, options in labels.items():
        name = earlier.get(topic_id, "")
        if name and _key(name) not in taken and set(name.split(SEPARATOR)) <= set(options):
            names[topic_id] = name
            taken.add(_key(name))
    for topic_id, options in labels.items():
        if topic_id not in names:
            names[topic_id] = _fresh_name(topic_id, options, taken)
            taken.add(_key(names[topic_id]))
    return names


def _label(word: str) -> str:
    """A phrase as it is written: with spaces, but for Chinese and Japanese."""
    parts = word.split("_")
    if not all(parts):
        return word
    return ("" if all(width(part) > len(part) for part in parts) else " ").join(parts)


def _key(name: str) -> frozenset[str]:
    """The same words in another order are the same name to a reader."""
    return frozenset(name.casefold().split(SEPARATOR))


def _fresh_name(topic_id: int, options: list[str], taken: set[frozenset[str]]) -> str:
    def place(label: str) -> int:
        # One character alone seldom means much.
        return options.index(label) - PHRASE_HEAD_START * (" " in label) + len(options) * (len(label) == 1)

    parts: list[str] = []
    for label in sorted(options, key=place):
        if not any(_repeats(label, part) for part in parts):
            parts.append(label)
    count = PARTS - (width(SEPARATOR.join(parts[:PARTS])) > WIDEST)
    for last in parts[count - 1 :] or parts[-1:]:
        name = SEPARATOR.join(dict.fromkeys([*parts[: count - 1], last]))
        if _key(name) not in taken:
            return name
    return f"{SEPARATOR.join(parts[:count])} ({topic_id})"


def _repeats(first: str, second: str) -> bool:
    shorter, longer = sorted((first.casefold(), second.casefold()), key=len)
    if width(shorter) > len(shorter):
        return shorter in longer
    return not set(shorter.split()).isdisjoint(longer.split()) or (
        len(shorter) > 2 and longer.startswith(shorter) and len(longer) - len(shorter) < 4
    )
