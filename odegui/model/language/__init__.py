"""The notation of equations, from text to a parse tree."""
