"""Saved jobs: the queue with no Redis installed, as export files served from a fake Redis."""
