"""The linear plant at one state."""
