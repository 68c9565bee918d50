"""Exit statuses."""

from fcq.solver.results.summary import Summary

OK = 0  # every board is solved, unsolvable or undecided
FAILURE = 1
BAD_INPUT = 2
INCOMPLETE = 3  # results were printed, but some boards are pending or failed, or the list may lack some
INTERRUPTED = 130  # what shells report for Ctrl-C
TERMINATED = 143  # and for SIGTERM


def for_results(summary: Summary) -> int:
    return INCOMPLETE if summary.pending or summary.count("failed") else OK
