"""The queue with no Redis installed."""
