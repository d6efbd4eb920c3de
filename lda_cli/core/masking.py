"""Hiding e-mail addresses and phone, card and identity numbers, since reports get forwarded."""

import re
from collections.abc import Iterator

EMAIL, NUMBER = MASKS = ("[email]", "[number]")

# Character for character, so that a match's place in the folded text is its place in the original.
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_FOLD |= dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-")) | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000\t\n\r"), 32)
_LONG_VOWEL_AS_DASH = re.compile(r"(?<=\d)[ーｰ](?=\d)")

_LETTER = r"A-Za-z0-9\u00c0-\u024f\u0370-\u052f"
_ADDRESS = re.compile(
    rf"""(?<![{_LETTER}._%+'-])[.'-]*+(
      (?:[{_LETTER}._%+'-]++ | [\u4e00-\u9fff]{{1,3}}) (?:@ | \ ?[\[(]at[\])]\ ?)
      (?:(?:[{_LETTER}-]{{1,63}}\.){{1,8}} | [{_LETTER}-]{{1,63}}。) [A-Za-z]{{2,24}}
    )""",
    re.VERBOSE,
)
_DATE = r"(?:(?:19|20)\d\d[-/.](?:0?[1-9]|1[0-2])[-/.][0-3]?\d | [0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d)"
_SPARED = re.compile(
    rf"""(?<![\d.-])(?:
      {_DATE}(?:-{_DATE})? (?![-.]?\d)
    | (?<!:)[0-2]?\d:[0-5]\d(?::[0-5]\d)? (?!\d)                        # 10:30
    | (?<=[$€£¥￥])\d{{1,3}}(?:[,.\ ]\d{{3}})+(?:[.,]\d\d)? (?![-.\ ]?\d)  # €1 299 000
    | (?<=[$€£¥￥])\d{{1,9}}(?:[.,]\d\d)? (?![-.]?\d)                   # $1299.00
    | (?<=[vV])\d+(?:\.\d+)+                                            # v10.0.19045.3803
    )""",
    re.VERBOSE,
)
_LETTERED = re.compile(
    r"""(?<![A-Za-z\d])(
      \d{6}[ -]?(?:19|20)\d{6}[ -]?\d{3}[\dXx]                          # China: resident identity card
    | [A-Z][12]\d{8} | [A-Z]{1,2}\d{6}\ ?\([\dA]\)                      # Taiwan; Hong Kong
    | [EG]\d{8} | [A-Z]{2}\d{7}                                         # passports: China, Japan
    | [A-Z]{2}\ ?\d\d\ ?\d\d\ ?\d\d\ ?[A-D]                             # United Kingdom: national insurance
    | [A-Z]{2}\d\d(?:\ ?[A-Z\d]{4})(?:\ ?\d{4}){2,6}(?:\ ?\d{1,3})?     # IBAN
    )(?![A-Za-z\d])""",
    re.VERBOSE,
)
_DIGIT_RUN = re.compile(r"(?:\(?\+ ?)?\(?\d+(?:(?: ?[-.] ?|\) ?-?|[ -]?\(| {1,2}|_|(?<=\d{3})/|\*{2,8})\d+)*")
_CUE = re.compile(
    r"(?i)(?:\b(?:tel|phone|call|mobile|cell|fax|contact|whatsapp|qq|ssn|passport)|电话|電話|手机|手機|座机|致电|拨打|传真"
    r"|联系|聯絡|連絡|携帯|号码|號碼|微信|热线)[^\d]{0,14}$"
)
# Whatever stands beside them: a Chinese mobile number, a long one saved as a float, and the US phone and SSN layouts.
_UNMISTAKABLE = re.compile(r"(?<!\d)(?:1[35-9]\d{9}|(?<!\.)\d{10,}(?=\.0$)|\d{3}(?:-|\) ?)\d{2,3}-\d{4})(?!\d)")
_PRICE_UNIT = re.compile(r"(?i) ?(?:[元円块万亿億%€]|美元|日元|(?:usd|eur|dollars|euros|yen|bytes|shares|dlrs)\b)")
_MAY_HOLD_ONE = re.compile(r"[@＠]|[\[(]at|\d(?:\D{0,8}\d){5}")


def mask(text: str) -> str:
    """The text with each address replaced by [email] and each personal number by [number]."""
    if not _MAY_HOLD_ONE.search(text):
        return text
    folded = _LONG_VOWEL_AS_DASH.sub("-", text.translate(_FOLD))
    found = []
    for pattern, label in ((_ADDRESS, EMAIL), (_LETTERED, NUMBER), (_SPARED, "")):
        if label:
            found += [(*match.span(1), label) for match in pattern.finditer(folded)]
        folded = pattern.sub(lambda match: "\0" * len(match[0]), folded)
    found += [(start, end, NUMBER) for start, end in _personal_numbers(folded)]
    pieces, position = [], 0
    for start, end, label in sorted(found):
        pieces += [text[position:start], label]
        position = end
    return "".join(pieces) + text[position:]


def _personal_numbers(text: str) -> Iterator[tuple[int, int]]:
    for match in _DIGIT_RUN.finditer(text):
        start, end = match.span()
        if end - start >= 7 and _is_personal(match[0], text[max(0, start - 24) : start], text[end : end + 10]):
            yield start + (match[0].startswith("(") and ")" not in match[0]), end


def _is_personal(run: str, before: str, after: str) -> bool:
    groups = re.findall(r"[\d*]+", run)
    lengths = [len(group) for group in groups]
    digits = sum(lengths)
    if digits < 7:
        return False
    if _UNMISTAKABLE.search(run) or _CUE.search(before) or (run.lstrip("(").startswith("+") and "." not in run):
        return True
    if digits <= 10 and _PRICE_UNIT.match(after):
        return False
    if re.fullmatch(r"\(?[\d.]+", run) and "." in run:
        # Mostly a decimal or a version.
        return digits >= 10 and len(groups) >= 3 and min(lengths[1:]) >= 2 and (min(lengths) >= 3 or run[0] in "01")
    if all(re.fullmatch(r"(?:1[6-9]|20)\d\d", group) for group in groups):
        return False
    if re.search(r"\d\.\d", run) or max(lengths) <= 2:
        # A row of figures, unless a whole number of a telling length or shape is among them.
        return max(lengths) >= 10 or bool(re.search(r"\d{3}[-.) ]+\d{3,4}[-. ]\d{4}|^\(?0\d(?: \d\d){4}", run))
    if digits >= 9:
        return True
    # A local number such as 555-0134, but not a range such as 500-1000.
    return lengths in ([3, 4], [4, 4]) and "-" in run and not (groups[0].endswith("0") and groups[1].endswith("0"))
