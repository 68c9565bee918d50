"""Jobs in Redis: every key, and every way to read or change one."""
