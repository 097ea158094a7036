"""How a model is being looked at: the view state, its history, pins, playback and the steps of a lesson."""
