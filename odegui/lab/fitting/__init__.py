"""Fit values to measurements."""
