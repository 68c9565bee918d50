"""A module for each command. Each defines `command`, and is imported only when that command is wanted."""
