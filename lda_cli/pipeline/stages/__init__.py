"""The stages of a run, in order: documents, corpus, training, assignment, lineage, export; and what they need."""
