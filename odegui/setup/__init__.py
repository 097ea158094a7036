"""A set-up, its fields, and the pipeline that turns it into a run."""
