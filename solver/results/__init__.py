"""What is reported: a record for each board, and a summary of many."""
