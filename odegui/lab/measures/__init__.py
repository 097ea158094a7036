"""Numbers that sum a run up, and the solving of many runs for them."""
