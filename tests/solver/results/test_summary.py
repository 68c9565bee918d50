import pytest

from fcq.solver.model.outcome import Outcome
from fcq.solver.results.summary import LENGTH_BUCKETS, MICROSECOND_BUCKETS, Summary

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
    fields = summarise(OUTCOMES, 7).to_json()
    assert {name: value for name, value in fields.items() if not name.startswith("win_rate")} == {
        **{"total": 7, "solved": 3, "unsolvable": 1, "undecided": 0, "failed": 1, "pending": 2},
        **{"states": 100, "seconds": 2.500041, "mean_length": 190.5},
        "length_spread": {"min": 80, "median": 80, "p90": 310, "p99": 310, "max": 310},
        "time_spread": {"min": 0.00002, "median": 0.00003, "p90": 3, "p99": 3, "max": 3},
        "hardest": [],
        "certified": 0,
        "grades": None,
        "lengths": [{"up_to": 80, "count": 1}, {"up_to": 310, "count": 1}],
        "times": [{"up_to": 0.00002, "count": 1}, {"up_to": 0.00003, "count": 1}, {"up_to": 3, "count": 1}],
    }


def test_counters_are_integers_that_restore_the_summary():
    summary = summarise(OUTCOMES, 7)
    assert {type(count) for count in summary.to_counters().values()} == {int}
    assert Summary.from_counters(summary.to_counters(), 7) == summary


def test_histograms_stay_bounded():
    outcomes = [Outcome("solved", seconds=1.01**n * 1e-7, packed_moves=bytes(2 * n)) for n in range(4000)]
    summary = summarise(outcomes, len(outcomes))
    assert set() < set(summary.lengths) <= set(LENGTH_BUCKETS)
    assert len(summary.times) == len(MICROSECOND_BUCKETS)
    assert sum(summary.lengths.values()) == sum(summary.times.values()) == len(outcomes)


@pytest.mark.parametrize(
    ("solved", "boards", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_the_interval_is_wilsons(solved, boards, low, high):
    rate = Summary.from_counters({"solved": solved, "unsolvable": boards - solved}, 1000).win_rate
    assert rate == pytest.approx((solved / boards, low, high), abs=0.00005)


def test_the_interval_covers_either_fate_of_boards_with_no_verdict():
    def rate(**counts):
        return Summary.from_counters(counts).win_rate

    open_cases = rate(solved=70, unsolvable=20, undecided=9, failed=1)
    assert open_cases.low == rate(solved=70, unsolvable=30).low
    assert open_cases.high == rate(solved=80, unsolvable=20).high
    assert rate(undecided=5) == (0, 0, 1)
    assert rate() is None


def test_the_spread_gives_the_bucket_that_each_share_is_within():
    outcomes = [Outcome("solved", packed_moves=bytes(2 * moves)) for moves in range(1, 201)]
    assert summarise(outcomes, 200).length_spread == (1, 100, 180, 198, 200)
