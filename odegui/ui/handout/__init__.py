"""A lesson as one web page, which is live where scripts run, and a still handout elsewhere."""
