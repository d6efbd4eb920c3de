"""From plain characters to words, in each text's language."""
