"""The tables and keys of a model file, and where each stands in its text."""
