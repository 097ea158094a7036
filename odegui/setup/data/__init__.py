"""Measurements beside a model: which column is what, and how well the run agrees."""
