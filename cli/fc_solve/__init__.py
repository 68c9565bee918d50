"""The drop-in for the program `fc-solve`: its flags, its output and its exit statuses."""
