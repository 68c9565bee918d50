"""Jobs, their store in Redis, and the workers that solve them."""
