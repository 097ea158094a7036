"""Canvases, graphs and legends, which the stage and the views share."""
