import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcq.solver.model import ranges
from fcq.solver.model.errors import DealError
from fcq.solver.model.ranges import DealRanges


def test_deals_keep_the_order_given():
    deals = DealRanges.parse("617, 1 - 3,2")
    assert (list(deals), deals.total, str(deals)) == ([617, 1, 2, 3], 4, "617,1-3")


def test_a_range_longer_than_len_allows_can_be_counted_and_cut():
    last = 2**64 - 1
    deals = DealRanges.from_stored(f"1-{last},7", "pysol")
    assert deals.total == last + 1
    assert list(deals.spans(last - 1, last + 1)) == [range(last, last + 1), range(7, 8)]
    assert DealRanges.from_stored(deals.stored, "pysol") == deals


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
        ("ten", "not a deal"),
        ("-5", "not a deal"),
        ("9" * 5000, "not a deal"),
        ("0-5", "no deal 0"),
        ("1-8589934592", "no deal 8589934592"),
        ("1,8589934592", "no deal 8589934592"),
        ("9-3", "did you mean 3-9"),
        ("1-32,000", "write 1-32000, not"),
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


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 1200), st.integers(0, 3) | st.integers(0, 400)), min_size=1, max_size=6)
)
def test_each_deal_keeps_only_its_first_place_and_the_text_reads_back(parts):
    deals = DealRanges.parse(
        ", ".join(f"{first}-{first + more}" if more else str(first) for first, more in parts)
    )
    assert list(deals) == list(
        dict.fromkeys(deal for first, more in parts for deal in range(first, first + more + 1))
    )
    assert list(DealRanges.parse(str(deals))) == list(deals)


@pytest.mark.parametrize("spec", ["11,982", "1-32,500", "11,982; 146,692", "11 982", "1,100-1,200", "24,617"])
def test_what_may_have_its_thousands_marked_is_refused_with_a_spelling_for_each_meaning(spec):
    with pytest.raises(DealError, match="thousands") as refusal:
        DealRanges.parse(spec)
    whole, apart = re.search("write (.*), or '(.*)' for", str(refusal.value)).groups()
    assert whole.replace("-", "").isdigit() and ", " in apart


@pytest.mark.parametrize(
    "spec", ["7,8,9", "1-100,617", "1-100,617,11982", "24,617,11982", "11, 982", "1,2,300"]
)
def test_a_list_with_one_reading_is_read(spec):
    assert DealRanges.parse(spec).stored == spec.replace(" ", "")


def test_a_stored_list_keeps_its_repeats_and_its_commas():
    assert list(DealRanges.from_stored("11,982,11", "microsoft")) == [11, 982, 11]
