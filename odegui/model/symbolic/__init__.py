"""The expression graph, and the equations of motion that are built on it."""
