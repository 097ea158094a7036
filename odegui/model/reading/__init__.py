"""Turn a model file into a checked model."""
