"""The Loop view: a feedback loop's root locus, Bode and Nyquist plots, and its step response."""
