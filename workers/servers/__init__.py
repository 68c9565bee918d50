"""Where the jobs live: a shared server, the private one, or saved files."""
