"""What a job is, and how far it has come."""
