"""`fcq serve`: the hint service, and the page for players."""
