"""Stretches of text that are never words: addresses, handles, e-mail sign-offs and encoded data.

Each pattern starts at a fixed character, which keeps the scan fast, and looks back a bounded way from there.
"""

import re
from collections.abc import Iterator

import numpy as np

from lda_cli.text.cleaning.characters import runs, to_text

_PATH = r"[!#-&*-;=?-Z_a-z~À-ɏ]"
_NAME = r"[A-Za-z\d_À-ɏЀ-ӿ]"
_DOMAINS = "com|org|net|edu|gov|mil|info|biz|io|co|ly|cn|jp|uk|de|fr|ru|ca|au|tw|hk|nl|eu"
_ADDRESS_BEFORE = re.compile(rf"(?:{_NAME}|[.+%'-])*")
_ATTRIBUTES = ("width", "height", "align", "border", "color", "href", "src", "style", "class", "target", "span")
_SIGN_OFFS = (
    r"--|(?:(?:with )?(?:best|kind|kindest|warm|warmest) )?regards|best(?: wishes)?|(?:yours )?sincerely(?: yours)?"
    r"|yours (?:faithfully|truly)|cheers|mit freundlichen grüßen|cordialement|此致|敬具"
)

# A reason, a pattern, and whether the address goes on to the left of the match.
_PATTERNS = [
    ("web address", re.compile(rf"://{_PATH}*"), True),
    ("web address", re.compile(rf"www\.(?=\w){_PATH}*"), True),
    ("web address", re.compile(rf"WWW\.(?=\w){_PATH}*"), True),
    (
        "web address",
        re.compile(
            rf"\.(?=[A-Za-z]{{2}})(?<=[A-Za-z\d]\.)(?<!\b(?i:asp|ado)\.)(?<!\b(?i:vb)\.)"
            rf"(?:(?:{_DOMAINS}|COM|ORG|EDU|GOV)(?![A-Za-z\d])(?:\.[a-z]{{2}}\b)?|[a-z]{{2,4}}(?=/\w))(?:/{_PATH}*)?"
        ),
        True,
    ),
    (
        "e-mail address or handle",
        re.compile(rf"@(?:{_NAME}+(?:[.-]{_NAME}+)*|[\w-]{{1,20}}(?![\w-])|\w{{1,3}})"),
        True,
    ),
    (
        "markup",
        re.compile(rf"=(?:{'|'.join(f'(?<={name}=)' for name in _ATTRIBUTES)})(?:\"[^\"\n]{{0,200}}\"|[!-~]*)"),
        True,
    ),
    # What is left of scripts and style sheets when an exporter has taken the tags away.
    ("program code", re.compile(r"\{(?=[^{}\x01:=(]{0,100}+[:=(][^{}\x01;]{0,300}+;)[\n -z|~]{1,400}+\}"), False),
    ("program code", re.compile(r"var \w{1,30} ?=[ -:<-~]{0,300}+;"), False),
    ("program code", re.compile(r"function ?\w{0,30}\([\w, ]{0,100}\) ?(?=\{)"), False),
    ("garbled text", re.compile(r"锟斤拷(?:锟斤拷)*(?:锟斤?)?"), False),
    ("markup", re.compile(r"网页链接"), False),
    ("markup", re.compile(r"展开全文"), False),
    ("handle", re.compile(r"微信(?:号:? ?|: ?)[A-Za-z][A-Za-z\d_-]{4,}"), False),
    (
        "e-mail signature",
        re.compile(
            rf"\n(?<!\x01\n) *+(?=[-bckmorswy此敬])(?:(?:{_SIGN_OFFS})[ ,.!]*+"
            r"(?:\n[\n ]{0,4}+(?:[^\s\x01]{1,24}+ ?){1,5}+(?<![.?!。])(?=\n)){1,4}"
            r"(?=\n\n|\n\x01)|on [^\n\x01]{5,120} wrote:|-+ ?(?:original|forwarded) message ?-+)",
            re.IGNORECASE,
        ),
        False,
    ),
    ("e-mail signature", re.compile(r"Sent from my (?:iPhone|iPad|Android|Samsung|Galaxy|BlackBerry)\b"), False),
    ("e-mail signature", re.compile(r"Get Outlook for (?:iOS|Android)"), False),
    ("e-mail signature", re.compile(r"发自我的 ?(?:iPhone|iPad|\w\w手机)"), False),
]
_SHORTEST_DATA = 40
_SMALL_LETTERS = bytes(range(ord("a"), ord("z") + 1))


def find_noise(codes: np.ndarray) -> Iterator[tuple[int, int, str]]:
    """The start and end of each stretch, and what it is."""
    text = to_text(codes)
    for reason, pattern, goes_left in _PATTERNS:
        for match in pattern.finditer(text):
            start = match.start()
            if goes_left and (before := _ADDRESS_BEFORE.match(text[max(start - 64, 0) : start][::-1])):
                start -= before.end()
            yield start, match.end(), reason
    starts, ends = runs((codes > ord(" ")) & (codes < 127))
    long = ends - starts >= _SHORTEST_DATA
    for start, end in zip(starts[long].tolist(), ends[long].tolist(), strict=True):
        if _is_data(text[start:end]):
            yield start, end, "encoded data"


def _is_data(run: str) -> bool:
    """Words typed with no spaces between them are mostly small letters; base64 and the like are not."""
    return len(run.encode().translate(None, _SMALL_LETTERS)) > 0.4 * len(run)
