"""The commands, and everything that people see."""
