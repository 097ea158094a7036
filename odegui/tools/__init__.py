"""One folder for each tool, with its options, what it works out, and its summary for the command."""
