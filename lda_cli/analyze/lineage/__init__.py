"""How topics are born, split, merge and die."""
