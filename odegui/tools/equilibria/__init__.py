"""Equilibria, and their branches."""
