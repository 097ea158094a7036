"""The manual inside the program: the pages of docs/, as Qt reads them."""
