"""Documents to a Corpus: cleaning, then words, then the vocabulary."""
