"""Reading the files that a command names: boards, solutions and moves played."""
