"""Compile a model, give it values, and sample its motion."""
