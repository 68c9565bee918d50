"""The searches that decide a board."""
