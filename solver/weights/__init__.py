"""The tuned weights of the searches, and which of them a game gets."""
