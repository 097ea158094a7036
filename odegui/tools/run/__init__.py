"""One run, for the command and for Python."""
