"""Graphs against time, and spectra."""
