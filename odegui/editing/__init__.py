"""Change the text of a model file, keeping what its author wrote."""
