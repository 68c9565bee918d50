"""Cutting a board's text into lines, and telling what each one is."""
