"""Topic models, one file a kind, behind one contract."""
