"""The plain types that join the stages, and the few helpers that every stage uses."""
