"""The phase portrait, and a cloud of runs."""
