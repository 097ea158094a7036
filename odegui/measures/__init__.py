"""Numbers that sum a run up."""
