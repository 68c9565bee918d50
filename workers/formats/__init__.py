"""Boards and results as bytes. docs/stored-format.md gives the layouts."""
