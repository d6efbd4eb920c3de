"""Column names: how they match, and the ones that exports commonly use."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from lda_cli.core.errors import InputError

TEXT_NAMES = frozenset(
    """text texts content contents body message comment comments review reviews description feedback tweet
    reviewtext reviewbody commenttext fulltext tickettext narrative complaint document abstract sentence verbatim
    内容 內容 文本 正文 评论 評論 评论内容 評論內容 评价 评价内容 描述 问题描述 問題描述 反馈 反馈内容 留言 工单内容
    本文 テキスト コメント レビュー 口コミ 自由記述 お問い合わせ内容""".split()  # noqa: SIM905
)
_OTHER_NAMES = frozenset(
    """id no date time timestamp created createdat createtime title subject label category rating score author user
    编号 序号 日期 时间 标题 标签 类别 评分 作者 用户 編號 時間 標題 番号 日付 日時 件名 タイトル""".split()  # noqa: SIM905
)
COMMON_NAMES = TEXT_NAMES | _OTHER_NAMES
_LISTED = 25


@lru_cache(4096)
def name_key(name: str) -> str:
    """`Create Time`, `create_time` and `ＣｒｅａｔｅＴｉｍｅ` are one name."""
    folded = unicodedata.normalize("NFKC", name[:500]).casefold()
    return "".join(folded.split()).translate(dict.fromkeys(map(ord, "_-\ufeff\u200b")))


def find_name(name: str, names: Sequence[str]) -> int | None:
    if name in names:
        return names.index(name)
    keys = list(map(name_key, names))
    return keys.index(name_key(name)) if name_key(name) in keys else None


def require_name(name: str, names: Sequence[str], place: str, setting: str, kind: str = "column") -> int:
    position = find_name(name, names)
    if position is None:
        by_key = {name_key(other): other for other in names}
        near = get_close_matches(name_key(name), by_key, 1)
        hint = f" Did you mean {by_key[near[0]]!r}?" if near else ""
        if {",", "，"} & {*name, *hint}:
            hint += ' Several names go in brackets, and a name with a comma in quotes: [a, "b, c"].'
        raise InputError(f"{place} has no {kind} {name!r} ({setting}).{hint} Its {kind}s are {listed(names)}.")
    return position


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(repr(name[:80]) for name in names[:_LISTED]) + more
