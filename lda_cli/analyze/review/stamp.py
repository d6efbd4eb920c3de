"""The mark on each row of a Review sheet.

A sheet comes filled in with the decisions in force. Its mark records which model it is from and what each cell
held, so that only what a reviewer changed counts, and an old copy never undoes newer decisions.
"""

import re
import zlib

from lda_cli.analyze.review.decisions import CRITERIA, Decision
from lda_cli.core.printable import one_line

FIELDS = ("name", "scores", "merge_into", "notes")
_STAMP = re.compile(r"m(?:-[0-9a-f]{8}){5}")


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def field_digests(decision: Decision) -> list[str]:
    """For each of FIELDS, in a form that re-saving a sheet does not change."""
    scores = " ".join(f"{decision.scores.get(criterion, 0):.2f}" for criterion in CRITERIA)
    return [digest(one_line(text)) for text in (decision.name, scores, str(decision.merge_into), decision.notes)]


def stamp(lineage: str, decision: Decision) -> str:
    return "-".join(["m", digest(lineage), *field_digests(decision)])


def read_stamp(cell: str) -> tuple[str, list[str]] | None:
    """The digests of the lineage and of the fields."""
    parts = cell.strip().lower().split("-")
    return (parts[1], parts[2:]) if _STAMP.fullmatch("-".join(parts)) else None
