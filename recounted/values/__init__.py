"""An author's results as plain data, and how each language writes them."""
