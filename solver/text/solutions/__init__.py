"""Solutions as text: writing standard notation, and reading and replaying any of the usual forms."""
