"""The compiled search, referee and dealer."""
