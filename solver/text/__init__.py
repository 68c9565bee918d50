"""Boards and solutions as text."""
