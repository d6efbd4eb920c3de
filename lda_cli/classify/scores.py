"""How well predicted labels match the true ones."""

from collections import Counter
from typing import Any

Pairs = Counter[tuple[str, str | None]]  # rows by true and predicted label


def score(pairs: Pairs, labels: list[str], neutral: str | None) -> dict[str, Any]:
    """The confusion matrix has a row for each true label. Its last column counts the rows that got none."""
    matrix = [[pairs[true, found] for found in [*labels, None]] for true in labels]
    classes = {}
    for place, label in enumerate(labels):
        right, support, given = matrix[place][place], sum(matrix[place]), sum(row[place] for row in matrix)
        if support or given:
            classes[label] = {
                "precision": right / max(given, 1),
                "recall": right / max(support, 1),
                "f1": 2 * right / (support + given),
                "support": support,
            }
    scores = {
        "documents": pairs.total(),
        "accuracy": sum(pairs[label, label] for label in labels) / pairs.total(),
        "macro_f1": sum(of["f1"] for of in classes.values()) / len(classes),
    }
    if neutral:
        stances = [of["f1"] for label, of in classes.items() if label != neutral]
        scores["stance_f1"] = sum(stances) / max(len(stances), 1)
    return scores | {"classes": classes, "labels": labels, "confusion": matrix}
