"""Findings in every format. A format renders them and computes nothing."""
