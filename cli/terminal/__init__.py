"""Writing to a terminal: lines, tables, progress bars and Ctrl-C."""
