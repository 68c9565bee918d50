"""Commands that make, read and steer jobs."""
