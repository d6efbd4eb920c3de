"""Where a table's header is, and which column holds what."""
