"""How the page's templates write numbers and text."""

from lda_cli.core.findings import Example, Word

LONGEST_TEXT = 1000


def bounded(value: object, length: int = LONGEST_TEXT) -> object:
    """Shorten plain text of freak length. Markup, a subclass of str, stays whole."""
    return value[: length - 1] + "…" if type(value) is str and len(value) > length else value


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def number(value: float) -> str:
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:.2f}"


def along(value: float, end: float, start: float = 0) -> str:
    """How far a value lies from start to end, as a CSS percentage."""
    return f"{min(max((value - start) / (end - start), 0), 1):.1%}" if end > start else "0%"


def pieces(example: Example) -> list[tuple[str, str]]:
    """An example as pairs of plain text and the highlighted word that follows it."""
    text, pairs, done = example.text, [], 0
    for start, end in example.highlights:
        pairs.append((text[done:start], text[start:end]))
        done = end
    return [*pairs, (text[done:], "")]


def spelled(words: list[Word], comma: str) -> str:
    return comma.join([word.marked for word in words])


def beyond(words: list[Word], name: str) -> list[Word]:
    """The words that a topic's name does not already say."""
    return [
        word for word in words if word.word.replace("_", " ") not in name and word.word.replace("_", "") not in name
    ]


FILTERS = (percent, number, along, pieces, spelled, beyond)
