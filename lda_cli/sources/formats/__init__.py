"""From a file's bytes to its tables, a module a format."""
