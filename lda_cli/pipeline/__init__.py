"""Stage order, reuse of unchanged stages, and what each command does."""
