"""Topic modelling from raw text to a report."""
