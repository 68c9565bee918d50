"""Moving a job to a file and back."""
