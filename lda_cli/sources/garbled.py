"""Noticing text that was decoded with the wrong encoding, here or before the file was saved."""

import re
from collections.abc import Sequence

from lda_cli.core.errors import InputError
from lda_cli.core.log import log

_LOOKED_AT = 200  # characters of a text
_TAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"  # the later bytes of UTF-8, read as Western
_SIGNS = re.compile(
    "|".join(
        [
            "\ufffd+|(?:锟斤拷)+",  # the mark for a lost character, and the same read as GBK
            f"[ÂÃÐÑØÙ]{_TAIL}|[à-ð]{_TAIL}{{2,3}}|â€",  # UTF-8 read as Western
            "[\xa1-\xff]{6,}",  # GBK or Big5 read as Western
            "[\x81-\x83‚ƒ][^ ][\x81-\x83‚ƒ].",  # Shift-JIS read as Western
            "[縺繧繝].|[锛銆鐨鎴涓浜鍦鏄寰鍙瀹璐鏈浣鐢鍚濂鍒鏃鍏闈]",  # UTF-8 read as Shift-JIS or GBK
        ]
    )
)
_FIRST_OF_SIGN = re.compile("[\x81-\x83‚ƒ\xa1-\xff\ufffd锟縺繧繝锛銆鐨鎴涓浜鍦鏄寰鍙瀹璐鏈浣鐢鍚濂鍒鏃鍏闈]")
_RUN = re.compile(r"[^\x00-\x7f\ufffd]{3,}")
_REFUSED_SHARE = 0.2


class GarbleCheck:
    """Empties the texts of one file that are past reading, and refuses the file if there are many."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows = 0
        self._first = ""
        self._first_lost = ""
        self.flawed = 0
        self.lost = 0

    def checked(self, texts: list[str], numbers: Sequence[int], place: str) -> list[str]:
        self._rows += len(texts)
        starts = [text[:_LOOKED_AT] for text in texts]
        joined = "".join(starts)
        if "???" not in joined and (joined.isascii() or not _FIRST_OF_SIGN.search(joined)):
            return texts
        for row, start in enumerate(starts):
            if ("???" in start or _FIRST_OF_SIGN.search(start)) and (share := garbled_share(start)):
                where = f"{place}, row {numbers[row]}: {start[:40]!r}"
                if share > 0.4:
                    self.lost += 1
                    self._first_lost = self._first_lost or where
                    texts[row] = ""
                else:
                    self.flawed += 1
                    self._first = self._first or where
        return texts

    def report(self, encoding: str | None, alone: bool) -> None:
        """A file that is one document is not `alone`, and does not stop the others."""
        remedy = (
            f"It was read as {encoding}: if that is wrong, set data.encoding; else export it"
            if encoding
            else "Export it"
        )
        if alone and self.lost > _REFUSED_SHARE * self._rows:
            raise InputError(
                f"{self._name} holds garbled text in {self.lost:,} of {self._rows:,} rows ({self._first_lost}). "
                f"{remedy} again from its source, as UTF-8."
            )
        if self.lost:
            log.warning(
                "%d row(s) are garbled past reading and get no topic; the first is %s", self.lost, self._first_lost
            )
        if self.flawed:
            log.warning(
                "%d row(s) hold some garbled characters; the first is %s. %s again as UTF-8",
                self.flawed,
                self._first,
                remedy,
            )


def garbled_share(text: str) -> float:
    """How much of a text is garbled, from 0 to 1."""
    if text.count("?") > max(5, 0.7 * len(text)):
        return 1  # saved in an encoding that lacks its script
    signs = _SIGNS.findall(text)
    garbled = sum(len(sign) for sign in signs if _is_sure(sign))
    if any(len(sign) <= 2 and "\u4e00" <= sign[0] <= "\u9fff" for sign in signs):
        garbled += sum(len(run) for run in _RUN.findall(text) if _is_misread_utf8(run))
    return min(garbled / len(text), 1)


def _is_sure(sign: str) -> bool:
    if "\u4e00" <= sign[0] <= "\u9fff":
        return sign.startswith("锟")  # the others are rare characters, but real ones
    return len(sign) < 6 or sign[0] == "\ufffd" or len(set(sign)) > 3  # not a rule drawn with ····· or ¯¯¯¯¯


def _is_misread_utf8(run: str) -> bool:
    for encoding in ("gb18030", "cp932"):
        raw = run.encode(encoding, "ignore")
        restored = [letter for letter in raw.decode("utf-8", "ignore") if letter >= "\u3000"]
        if len(restored) >= 2 and 3 * len(restored) >= 0.75 * max(len(raw), 1.5 * len(run)):
            return True
    return False
