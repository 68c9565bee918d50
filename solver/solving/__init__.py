"""Solving a board under a run's settings: the kernel, and the options that go beyond one search."""
