"""What every search is built from: sets of cards, positions, tables and limits."""
