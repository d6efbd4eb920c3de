"""The other programs, run as their users would run them."""
