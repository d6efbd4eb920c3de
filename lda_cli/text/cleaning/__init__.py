"""From raw texts to one array of plain characters."""
