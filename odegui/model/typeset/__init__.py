"""Write a model's equations as MathML."""
