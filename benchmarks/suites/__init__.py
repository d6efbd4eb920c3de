"""One file a group of targets. Each has `measure(bench)`, which yields rows."""
