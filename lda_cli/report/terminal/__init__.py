"""What commands print, for a person or a pipe."""
