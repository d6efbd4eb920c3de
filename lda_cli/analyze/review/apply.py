"""From one or several people's Review sheets to decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from lda_cli.analyze.review.decisions import CRITERIA, PASS_MARK, Decision, Decisions
from lda_cli.analyze.review.sheet import Entry, NoReviewSheetError, read_sheet
from lda_cli.analyze.review.stamp import FIELDS, digest, field_digests
from lda_cli.core.errors import InputError
from lda_cli.core.log import log

WIDE_GAP = 2  # between two people's mean scores


def read_review(
    paths: Sequence[Path], topic_ids: Iterable[int], decisions: Decisions, lineage: str = ""
) -> tuple[Decisions, list[str]]:
    """The decisions with these sheets applied, and a sentence on each conflict and how it was settled."""
    live, conflicts = set(topic_ids), list[str]()
    distinct = list({path.resolve(): path for path in paths}.values())
    sheets = [read_sheet(path) for path in distinct]
    for path, entries in zip(distinct, sheets, strict=True):
        if not any(map(Entry.changed, entries)):
            log.warning("Nothing was entered in %s. Fill in the yellow cells of its sheet Review, and save it.", path)
    by_topic = defaultdict(list)
    for entries in sheets:
        for entry in _usable(entries, live, lineage, conflicts):
            by_topic[entry.topic_id].append(entry)

    topics = dict(decisions.topics)
    for topic_id, entries in sorted(by_topic.items()):
        topics[topic_id] = _decide(topic_id, entries, decisions.of(topic_id), conflicts)
    merged_now = {topic_id for topic_id, entries in by_topic.items() if _typed_in(entries, "merge_into")}
    _open_circles(topics, merged_now, live, conflicts)

    topics = {topic_id: decision for topic_id, decision in topics.items() if decision != Decision()}
    marks = sorted({_mark(entries, topics) for entries in sheets} - {""})
    result = Decisions(topics, marks or decisions.applied)
    log.info("%s", _tally(decisions, result))
    return result, conflicts + _surprises(result, set(by_topic), live)


def _tally(before: Decisions, after: Decisions) -> str:
    pairs = [(before.of(topic_id), after.of(topic_id)) for topic_id in before.topics | after.topics]
    parts = {"name": "names", "merge_into": "merges", "set_aside": "set aside", "scores": "scores", "notes": "notes"}
    counts = {label: sum(getattr(old, key) != getattr(new, key) for old, new in pairs) for key, label in parts.items()}
    changes = ", ".join(f"{label} {count}" for label, count in counts.items() if count)
    return f"The review changes: {changes}." if changes else "The review changes nothing."


def has_unapplied_review(workbook: Path, decisions: Decisions) -> bool:
    """Whether replacing this workbook would lose something that a person typed on its Review sheet."""
    if not workbook.exists():
        return False
    try:
        mark = _mark(read_sheet(workbook), decisions.topics)
    except NoReviewSheetError:
        return False
    except InputError:
        return True
    return bool(mark) and mark not in decisions.applied


def _mark(entries: list[Entry], outcome: dict[int, Decision]) -> str:
    """Of what was typed and the decisions that followed: the same words typed again after an edit are a new review."""
    changes = sorted((entry.topic_id, field_digests(entry.typed)) for entry in entries if entry.changed())
    decided = sorted((topic_id, field_digests(decision)) for topic_id, decision in outcome.items())
    return digest(repr((changes, decided))) if changes else ""


def _usable(entries: list[Entry], live: set[int], lineage: str, conflicts: list[str]) -> list[Entry]:
    """The rows with a change, less those on topics that have ended since the sheet was made."""
    once_live = {entry.topic_id for entry in entries if entry.lineage}
    usable = []
    for entry in filter(Entry.changed, entries):
        if lineage and entry.lineage not in (None, digest(lineage)):
            raise InputError(
                f"{entry.source} is from another model, whose topic ids mean other things. "
                "Copy the review into this folder's topics.xlsx, or name the right folder with -m."
            )
        target = entry.typed.merge_into if "merge_into" in entry.changed() else None
        for topic_id in {entry.topic_id, target} - live - once_live - {None}:
            raise InputError(f"{entry.place}: there is no topic {topic_id}. `lda topics` lists the ids.")
        if entry.topic_id not in live:
            conflicts.append(f"{entry.place}: topic {entry.topic_id} has ended since this sheet was made. Skipped.")
        elif target is not None and target not in live:
            conflicts.append(f"{entry.place}: topic {target} has ended since this sheet was made. Not merged.")
            usable.append(replace(entry, columns=entry.columns - {"merge_into"}))
        else:
            usable.append(entry)
    return usable


def _typed_in(entries: list[Entry], field: str) -> list[Entry]:
    return [entry for entry in entries if field in entry.changed()]


def _decide(topic_id: int, entries: list[Entry], earlier: Decision, conflicts: list[str]) -> Decision:
    decision = earlier
    if named := _typed_in(entries, "name"):
        name = _most_asked(named, "name")[0]
        if len({entry.typed.name for entry in named}) > 1:
            conflicts.append(f"Topic {topic_id} has conflicting names: {_views(named, 'name')}. Took “{name}”.")
        elif earlier.name not in ("", name) and _unseen(named, earlier, "name"):
            conflicts.append(f"Topic {topic_id} was named “{earlier.name}” by another review. It is now “{name}”.")
        decision = replace(decision, name=name)
    if merged := _typed_in(entries, "merge_into"):
        targets = _most_asked(merged, "merge_into")
        target = targets[0] if len(targets) == 1 else earlier.merge_into
        if len({entry.typed.merge_into for entry in merged}) > 1:
            outcome = "Took the majority's" if len(targets) == 1 else "Left as it was"
            conflicts.append(f"Topic {topic_id} has conflicting merges: {_views(merged, 'merge_into')}. {outcome}.")
        decision = replace(decision, merge_into=None if target == topic_id else target)
    if scored := _typed_in(entries, "scores"):
        decision = _with_scores(topic_id, decision, [entry for entry in scored if entry.typed.scores], conflicts)
    if noted := _typed_in(entries, "notes"):
        notes = " | ".join(dict.fromkeys(entry.typed.notes for entry in noted if entry.typed.notes))
        if earlier.notes and _unseen(noted, earlier, "notes"):
            notes = earlier.notes if notes in earlier.notes else f"{earlier.notes} | {notes}"
        decision = replace(decision, notes=notes)
    return decision


def _unseen(entries: list[Entry], earlier: Decision, field: str) -> bool:
    """Whether the sheets were made before this part of the earlier decision."""
    place = FIELDS.index(field)
    return all(not entry.started_as or entry.started_as[place] != field_digests(earlier)[place] for entry in entries)


def _with_scores(topic_id: int, decision: Decision, entries: list[Entry], conflicts: list[str]) -> Decision:
    given = {name: [entry.typed.scores[name] for entry in entries if name in entry.typed.scores] for name in CRITERIA}
    every_score = [score for scores in given.values() for score in scores]
    set_aside = bool(every_score) and fmean(every_score) < PASS_MARK - 1e-9
    verdicts = [fmean(entry.typed.scores.values()) for entry in entries]
    if verdicts and min(verdicts) < PASS_MARK <= max(verdicts) and max(verdicts) - min(verdicts) >= WIDE_GAP:
        views = ", ".join(f"{verdict:.1f} in {entry.source}" for entry, verdict in zip(entries, verdicts, strict=True))
        outcome = "set aside" if set_aside else "kept"
        conflicts.append(f"Topic {topic_id} has conflicting scores: {views}. On their mean it is {outcome}.")
    means = {name: round(fmean(scores), 2) for name, scores in given.items() if scores}
    return replace(decision, scores=means, set_aside=set_aside)


def _most_asked(entries: list[Entry], field: str) -> list[Any]:
    """The values with most votes, in the order of the files."""
    votes = Counter(getattr(entry.typed, field) for entry in entries)
    return [value for value, count in votes.items() if count == max(votes.values())]


def _views(entries: list[Entry], field: str) -> str:
    values = [getattr(entry.typed, field) for entry in entries]
    shown = ["nothing" if value in (None, "") else f"“{value}”" for value in values]
    return ", ".join(f"{value} in {entry.source}" for value, entry in zip(shown, entries, strict=True))


def _open_circles(topics: dict[int, Decision], merged_now: set[int], live: set[int], conflicts: list[str]) -> None:
    """A merge asked for now beats an older one in the other direction. Otherwise the lowest id takes the rest in."""
    for topic_id in sorted(merged_now):
        root = Decisions(topics).root(topic_id, live)
        circle = [root]
        while (target := topics.get(circle[-1], Decision()).merge_into) in live and target not in circle:
            circle.append(target)
        if len(circle) > 1:
            keeper = min(circle, key=lambda member: (member in merged_now, member))
            topics[keeper] = replace(topics[keeper], merge_into=None)
            members = ", ".join(map(str, sorted(circle)))
            conflicts.append(f"Topics {members} were merged into one another in a circle. All are now topic {keeper}.")


def _surprises(decisions: Decisions, touched: set[int], live: set[int]) -> list[str]:
    notes = []
    holders = defaultdict(list)
    for topic_id in sorted(live):
        decision, root = decisions.of(topic_id), decisions.root(topic_id, live)
        if root != topic_id and decisions.of(root).set_aside and not decision.set_aside and touched & {topic_id, root}:
            notes.append(f"Topic {topic_id} is merged into topic {root}, which is set aside, so both show as other.")
        if root == topic_id and decision.name and not decision.set_aside:
            holders[decision.name.casefold()].append(topic_id)
    for ids in holders.values():
        if len(ids) > 1 and touched.intersection(ids):
            name = decisions.of(ids[0]).name
            notes.append(f"Topics {', '.join(map(str, ids))} are all named “{name}”. Merge_Into would make them one.")
    return notes
