"""The periodic orbit that is nearest to the run."""
