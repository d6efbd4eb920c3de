"""The `model` settings of every kind, and of those that can weight their counts."""

from typing import get_args

from lda_cli.settings.model import ModelSettings

VARIANTS = {kind: {"kind": kind} for kind in get_args(ModelSettings.model_fields["kind"].annotation)}
VARIANTS |= {f"{kind}-tfidf": {"kind": kind, "weighting": "tfidf"} for kind in ("lda", "plsa")}


def flags(variant):
    return [part for key, value in VARIANTS[variant].items() for part in ("--set", f"model.{key}={value}")]
