"""From a model and its documents to findings."""
