"""Review sheets, and the decisions that follow from them."""
