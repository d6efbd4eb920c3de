"""Ranking the documents of a run by a query."""
