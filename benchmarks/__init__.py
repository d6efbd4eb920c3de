"""Measures lda beside its peers on public corpora. Run `python -m benchmarks --help`."""
