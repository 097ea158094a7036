"""A model as a script that needs no odegui, for Python with SciPy or for MATLAB."""
