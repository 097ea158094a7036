"""Tables of numbers, as programs and people save them."""
