import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcq.solver.model import ranges
from fcq.solver.model.errors import DealError
from fcq.solver.model.ranges import DealRanges


def test_deals_keep_the_order_given():
    deals = DealRanges.parse("617, 1 - 3,2")
    assert (list(deals), deals.total, str(deals)) == ([617, 1, 2, 3, 2], 5, "617,1-3,2")


def test_a_range_longer_than_len_allows_can_be_counted_and_cut():
    last = 2**64 - 1
    deals = DealRanges.parse(f"1-{last},7", "pysol")
    assert deals.total == last + 1
    assert list(deals.spans(last - 1, last + 1)) == [range(last, last + 1), range(7, 8)]
    assert DealRanges.parse(str(deals), "pysol") == deals


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 50), st.integers(0, 5)), min_size=1, max_size=4),
    st.integers(0, 25),
    st.none() | st.integers(0, 25),
)
def test_spans_are_slices_of_the_list_of_deals(parts, start, stop):
    deals = DealRanges.parse(",".join(f"{first}-{first + more}" for first, more in parts))
    spans = list(deals.spans(start, stop))
    assert all(spans)
    assert [deal for span in spans for deal in span] == list(deals)[start:stop]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "not a deal"),
        ("1,,2", "not a deal"),
        ("ten", "not a deal"),
        ("-5", "not a deal"),
        ("9" * 5000, "not a deal"),
        ("0-5", "no deal 0"),
        ("1-8589934592", "no deal 8589934592"),
        ("1,8589934592", "no deal 8589934592"),
        ("9-3", "did you mean 3-9"),
        ("1-32,000", "not 32,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_range_names_its_fault(spec, cause):
    with pytest.raises(DealError, match=cause):
        DealRanges.parse(spec)


def test_a_deal_in_a_long_list_is_found_by_reading_one_page():
    listed = [deal for first in range(1, 50_000, 5) for deal in range(first, first + first % 3 + 1)]
    deals = DealRanges.parse(",".join(f"{first}-{first + first % 3}" for first in range(1, 50_000, 5)))
    assert list(deals) == list(map(deals.at, range(deals.total))) == listed
    assert [deal for span in deals.spans(700, 9000) for deal in span] == listed[700:9000]
    ranges._read_page.cache_clear()
    assert list(deals.spans(deals.total - 1)) == [range(listed[-1], listed[-1] + 1)]
    assert ranges._read_page.cache_info().misses == 1


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(DealError, match="up to 2,250,000"):
        DealRanges.parse("1," * ranges.MAX_ITEMS + "1")
