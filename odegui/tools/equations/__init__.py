"""The typeset equations."""
