"""How a new fit follows the earlier model: the ids that it takes over, and the record of what changed."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lda_cli.analyze.identity import identify, remember
from lda_cli.core.findings import Changes
from lda_cli.core.log import log
from lda_cli.core.topics import Fit, Step, Topics
from lda_cli.core.wording import Phrase
from lda_cli.store.files import digest, read_json, write_json
from lda_cli.store.meta import History, Meta
from lda_cli.store.model import StoredModel, load_topics, save_topics
from lda_cli.text.prepare import Prepared

_TRAINING = "training.json"


@dataclass(frozen=True)
class Succession:
    history: History
    changes: Changes | None  # None when nothing is inherited


def succeed(topics: Topics, earlier: StoredModel | None) -> tuple[list[int], Succession]:
    """The id of each topic."""
    if not earlier:
        return topics.ids, Succession(History(_new_lineage(topics), len(topics), []), None)
    before, reported = earlier.meta.history, {topic["topic_id"]: topic for topic in earlier.meta.topics}
    given = {
        topic_id: topic["name"] for topic_id, topic in reported.items() if topic["name"] != topic["automatic_name"]
    }
    memories = remember(earlier.topics, given, before.memories, before.fits)
    identity = identify(topics, earlier.topics, before.next_id, memories)
    ended = [_obituary(topic_id, reported.get(topic_id, {})) for topic_id in identity.retired_ids]
    next_id, retired = before.next_id + len(identity.new_ids), before.retired + ended
    if not identity.inherits:
        log.warning("These documents share no topic with the last run, so nothing is carried over.")
        return identity.ids, Succession(History(_new_lineage(topics), next_id, retired), None)
    log.info(
        "Topics since the last run: %d continue, %d new, %d retired.",
        len(topics) - len(identity.new_ids),
        len(identity.new_ids),
        len(ended),
    )
    changes = changes_since(earlier.meta, identity.new_ids, {topic["topic_id"]: topic["name"] for topic in ended})
    return identity.ids, Succession(History(before.lineage, next_id, retired, before.fits + 1, memories), changes)


def changes_since(earlier: Meta, new_ids: list[int], retired: dict[int, str]) -> Changes:
    shares = {topic["topic_id"]: topic["share"] for topic in earlier.topics}
    return Changes(new_ids, retired, shares, earlier.documents)


def save_fit(folder: Path, fit: Fit, succession: Succession, prepared: Prepared) -> None:
    (folder / "model").mkdir()
    save_topics(fit.topics, folder / "model")
    prepared.save_recipe(folder / "model")
    training = {"steps": list(map(asdict, fit.steps)), "stopped_because": fit.stopped_because, "seconds": fit.seconds}
    write_json(folder / _TRAINING, training | asdict(succession))


def load_fit(folder: Path) -> tuple[Fit, Succession]:
    content = read_json(folder / _TRAINING)
    steps = [Step(**step) for step in content["steps"]]
    fit = Fit(load_topics(folder / "model"), steps, Phrase(*content["stopped_because"]), content["seconds"])
    changes = content["changes"]
    if changes:  # JSON has made text of the ids
        by_id = {name: {int(i): value for i, value in changes[name].items()} for name in ("retired", "earlier_shares")}
        changes = Changes(**changes | by_id)
    return fit, Succession(History(**content["history"]), changes)


def _new_lineage(topics: Topics) -> str:
    return digest(topics.sizes.tolist(), topics.vocabulary.words[:100])[:12]


def _obituary(topic_id: int, reported: dict[str, Any]) -> dict[str, Any]:
    """A topic that a review had merged away was not reported, and has no name."""
    return {
        "topic_id": topic_id,
        "name": reported.get("name", f"#{topic_id}"),
        "top_words": reported.get("top_words", []),
    }
