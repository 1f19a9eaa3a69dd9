"""Model-written training sentences, and the code that varies them."""
