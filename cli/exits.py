"""Exit statuses."""

OK = 0  # every board is solved, unsolvable or undecided
FAILURE = 1
BAD_INPUT = 2
INCOMPLETE = 3  # results were printed, but some boards are pending or failed
INTERRUPTED = 130  # what shells report for Ctrl-C
