"""Generated tickets whose themes are born, split, merge and die on known dates."""

import random

from tests.support import THEMES

EVERYDAY = ["customer", "problem", "question", "morning", "website", "company", "manager", "message"]
# A theme with a plus mixes two in every document. May is empty and July is thin.
MONTHS = {
    "2024-01": ["delivery", "billing+login", "food", "travel", "garden"],
    "2024-02": ["delivery", "billing+login", "food", "travel", "garden", "battery"],
    "2024-03": ["delivery", "billing", "login", "food", "travel", "garden", "battery"],
    "2024-04": ["delivery", "billing", "login", "food+travel", "garden", "battery"],
    "2024-06": ["delivery", "billing", "login", "food+travel", "battery"],
}
CHANGES = {
    ("2024-02", "birth", (), ("battery",)),
    ("2024-03", "split", ("billing+login",), ("billing", "login")),
    ("2024-04", "merge", ("food", "travel"), ("food+travel",)),
    ("2024-06", "death", ("garden",), ()),
}


def history_rows(per_theme=60, seed=0, length=16):
    rng, rows = random.Random(seed), []
    for month, themes in {**MONTHS, "2024-07": ["music"]}.items():
        for theme in themes * (per_theme if month in MONTHS else 10):
            own = [THEMES[part] for part in theme.split("+")]
            pools = rng.choices([EVERYDAY, *own], [len(own) / 4] + [1] * len(own), k=length)
            words = [rng.choices(pool, [1 / (rank + 3) for rank in range(len(pool))])[0] for pool in pools]
            rows.append({"id": f"T{len(rows)}", "text": " ".join(words), "time": f"{month}-{rng.randint(1, 28):02}"})
    return rows


def changes_in(lineage):
    """The events of lineage.json but for continuations, with topics named by their planted themes."""

    def theme(place):
        words = {part for word in lineage["topics"][place]["top_words"][:8] for part in word.split("_")}
        return "+".join(name for name in THEMES if len(words & set(THEMES[name])) >= 2)

    return sorted(
        (event["window"], event["kind"], *(tuple(sorted(map(theme, event[end]))) for end in ("before", "after")))
        for event in lineage["events"]
        if event["kind"] != "continuation"
    )
