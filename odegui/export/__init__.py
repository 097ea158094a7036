"""Results as files and scripts."""
