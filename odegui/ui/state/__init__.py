"""What the window remembers, and the work that it has going. There are no widgets here."""
