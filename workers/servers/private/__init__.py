"""The private server: a real Redis in FCQ_HOME, and the supervisor that runs it."""
