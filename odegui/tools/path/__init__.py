"""The path that an arm's tip follows."""
