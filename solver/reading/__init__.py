"""Reading boards as people type and save them."""
