"""pyqtgraph's views and items, in odegui's look. Nothing here knows of models or runs."""
