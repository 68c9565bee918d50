from fcq.solver.outcome import Outcome
from fcq.solver.summary import LENGTH_BUCKETS, MICROSECOND_BUCKETS, Summary

OUTCOMES = [
    Outcome("solved", states=10, seconds=0.00002, packed_moves=bytes(2 * 80)),
    Outcome("solved", states=20, seconds=0.000021, packed_moves=bytes(2 * 301)),
    Outcome("solved"),
    Outcome("unsolvable", states=70, seconds=2.5),
    Outcome("failed", error="crashed"),
]


def summarise(outcomes, total):
    summary = Summary(total)
    summary.add(outcomes)
    return summary


def test_outcomes_are_counted_and_the_rest_are_pending():
    assert summarise(OUTCOMES, 7).to_json() == {
        **{"total": 7, "solved": 3, "unsolvable": 1, "undecided": 0, "failed": 1, "pending": 2},
        **{"states": 100, "seconds": 2.500041, "mean_length": 190.5},
        "lengths": [{"up_to": 80, "count": 1}, {"up_to": 310, "count": 1}],
        "times": [{"up_to": 0.00002, "count": 1}, {"up_to": 0.00003, "count": 1}, {"up_to": 3, "count": 1}],
    }


def test_parts_merge_into_the_whole():
    merged = summarise(OUTCOMES[:2], 3)
    merged.merge(summarise(OUTCOMES[2:], 4))
    assert merged == summarise(OUTCOMES, 7)


def test_counters_are_integers_that_restore_the_summary():
    summary = summarise(OUTCOMES, 7)
    assert {type(count) for count in summary.to_counters().values()} == {int}
    assert Summary.from_counters(summary.to_counters(), 7) == summary


def test_histograms_stay_bounded():
    outcomes = [Outcome("solved", seconds=1.01**n * 1e-7, packed_moves=bytes(2 * n)) for n in range(4000)]
    summary = summarise(outcomes, len(outcomes))
    assert set(summary.lengths) <= set(LENGTH_BUCKETS)
    assert len(summary.times) == len(MICROSECOND_BUCKETS)
    assert sum(summary.lengths.values()) == sum(summary.times.values()) == len(outcomes)
