"""Periodic orbits, and their multipliers."""
