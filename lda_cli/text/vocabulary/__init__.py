"""What the corpus as a whole decides: repeats, boilerplate, phrases and the dictionary."""
