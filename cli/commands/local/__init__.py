"""Commands that work on boards here and now."""
