"""Topics across the columns of `data.group_fields`."""
