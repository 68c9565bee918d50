"""What the queue's commands share."""
