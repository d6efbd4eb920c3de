"""Text that was decoded with the wrong encoding, mostly before the file was saved. No topic may be made of it."""

import re
from collections.abc import Sequence

from lda_cli.core.errors import InputError
from lda_cli.core.log import log
from lda_cli.core.masking import mask

_LOOKED_AT = 200  # characters of a text
_ANYWHERE = ("\ufffd", "Ã", "Â", "â€")  # signs that are sought in the whole text
# UTF-8 read as Western, which ftfy can undo. Only such texts are shown to it, as it is slow to import and to run.
_WESTERN = re.compile(f"[Â-ð][\x80-\x9f{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]+")
_SURE_SIGNS = re.compile(
    "\ufffd+|(?:锟斤拷)+"  # the mark for a lost character, and the same read as GBK
    "|[\xa1-\xff]{6,}"  # GBK or Big5 read as Western
    "|(?:[\x81-\x83‚ƒ][^ ]){3,}"  # Shift-JIS read as Western
    "|[\ue000-\uf8ff]{6,}"  # private characters, where one legacy encoding is read as another
)
# What the commonest characters of UTF-8 turn into when read as GBK or Shift-JIS. They are rare, but real.
_HINTS = "縺繧繝锛銆鐨鎴涓浜鍦鏄寰鍙瀹璐鏈浣鐢鍚濂鍒鏃鍏闈"
_HINT = re.compile(f"[{_HINTS}]")
_SUSPECT = re.compile(f"[\x81-\x83‚ƒ\xa1-\xb6\xb8-\xff\ue000-\uf8ff\ufffd锟{_HINTS}]")
_RUN = re.compile(r"[^\x00-\x7f\ufffd]{3,}")
_PAST_READING = 0.4  # of a text's characters
_REFUSED_SHARE = 0.2  # of a file's rows


def mended(text: str) -> str:
    if text.isascii() or not _is_suspect(text[:_LOOKED_AT], text) or not _WESTERN.search(text):
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)


class GarbleCheck:
    """Mends texts that can be mended, empties those that are past reading, and refuses their file if there are many."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows = 0
        self._first_flawed = ""
        self._first_lost = ""
        self._mended = 0
        self._flawed = 0
        self._lost = 0

    @property
    def count(self) -> int:
        return self._flawed + self._lost

    def checked(self, texts: list[str], numbers: Sequence[int], place: str) -> list[str]:
        self._rows += len(texts)
        starts = [text[:_LOOKED_AT] for text in texts]
        if not _is_suspect("".join(starts), "".join(texts)):
            return texts
        for row, start in enumerate(starts):
            if not _is_suspect(start, texts[row]):
                continue
            given, texts[row] = texts[row], mended(texts[row])
            if "\ufffd" not in texts[row]:  # else bytes were lost, and the text is judged as it came
                self._mended += given != texts[row]
                start = texts[row][:_LOOKED_AT]
            share = garbled_share(start)
            if share > _PAST_READING:
                self._lost += 1
                self._first_lost = self._first_lost or f"{place}, row {numbers[row]}: {mask(start)[:40]!r}"
                texts[row] = texts[row] if start.isascii() and "???" in start else ""  # question marks make no words
            elif share or "\ufffd" in texts[row]:
                self._flawed += 1
                self._first_flawed = self._first_flawed or f"{place}, row {numbers[row]}: {_around_fault(texts[row])!r}"
        return texts

    def report(self, encoding: str | None) -> None:
        remedy = "Export it again from its source, as UTF-8"
        if encoding:
            remedy += f"; or, if it is not {encoding}, set data.encoding"
        if self._lost > _REFUSED_SHARE * self._rows:
            raise InputError(
                f"{self._name} holds garbled text in {self._lost:,} of {self._rows:,} rows "
                f"({self._first_lost}). {remedy}."
            )
        if self._mended:
            log.info("%s: mended %d row(s) that had been garbled like cafÃ©", self._name, self._mended)
        if self._lost:
            log.warning(
                "%d row(s) are garbled past reading, and that text is not used; the first is %s. %s",
                *(self._lost, self._first_lost, remedy),
            )
        if self._flawed:
            log.warning("%d row(s) hold a few garbled characters; the first is %s", self._flawed, self._first_flawed)


def _is_suspect(start: str, whole: str) -> bool:
    """A quick first look, which nearly all sound text passes."""
    if "???" in start or "\0" in start:
        return True
    return not whole.isascii() and (any(sign in whole for sign in _ANYWHERE) or bool(_SUSPECT.search(start)))


def garbled_share(text: str) -> float:
    """How much of a text is garbled, from 0 to 1."""
    if text.count("\0") > max(3, len(text) / 3) and "\0\0\0" not in text:
        return 1  # UTF-16 read a byte at a time
    if text.isascii():
        return float(text.count("?") > max(5, 0.7 * len(text)))  # saved in an encoding that lacks its script
    # A rule drawn with one or two signs, such as ¯¯¯¯¯¯, is no fault.
    signs = [sign for sign in _SURE_SIGNS.findall(text) if len(sign) < 6 or len(set(sign)) > 2 or sign[0] == "\ufffd"]
    garbled = sum(map(len, signs))
    if leftovers := _WESTERN.findall(text):
        from ftfy.badness import is_bad

        garbled += sum(map(len, leftovers)) * is_bad(text)
    if _HINT.search(text):
        garbled += sum(len(run) for run in _RUN.findall(text) if _is_misread_utf8(run))
    return min(garbled / len(text), 1)


def _is_misread_utf8(run: str) -> bool:
    for encoding in ("gb18030", "cp932"):
        raw = run.encode(encoding, "ignore")
        restored = sum(letter >= "\u3000" for letter in raw.decode("utf-8", "ignore"))
        if restored >= 2 and 3 * restored >= 0.75 * max(len(raw), 1.5 * len(run)):
            return True
    return False


def _around_fault(text: str) -> str:
    text = mask(text)
    fault = _SURE_SIGNS.search(text) or _WESTERN.search(text)
    start = max(fault.start() - 20, 0) if fault else 0
    return text[start : start + 40]
