"""The typed schema of setting.conf: the only place that holds a default."""
