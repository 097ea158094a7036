"""The plant at one state: its transfer function, its responses, its normal modes and its steady-state gain."""
