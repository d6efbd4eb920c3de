"""topics.xlsx: a file for each family of sheets."""
