"""How events are found."""
