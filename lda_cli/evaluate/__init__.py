"""Scores for topics, and the search over k."""
