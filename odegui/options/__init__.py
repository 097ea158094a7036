"""Options that are declared once, for the file, the window, the command and Python."""
