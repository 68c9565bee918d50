"""The boards of a job that took most states.

A retry replaces the cost of every unsettled board, and may bring it down. So the settled and the unsettled
boards are ranked apart, and a retry starts the second list afresh.
"""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice

from fcq.solver.results.record import Record
from fcq.solver.results.summary import HARDEST_SHOWN
from fcq.workers.formats import block
from fcq.workers.formats.block import UNSETTLED, Block
from fcq.workers.formats.records import records_of
from fcq.workers.job import Job, JobStatus
from fcq.workers.store import scripts
from fcq.workers.store.keys import JobKeys, hardest_member
from fcq.workers.store.reading import Store


def records(store: Store, status: JobStatus) -> list[Record]:
    job, results = status.job, None
    found: list[Record] = []
    for offset, states in islice(status.hardest.items(), HARDEST_SHOWN):
        if not results or offset not in results.span:
            results = Block.unpack(store.block_at(job, offset))
        alone = results.part(range(offset, offset + 1))
        wanted = [(offset, alone.outcome(offset)._replace(states=states))]
        found += records_of(job, alone, store.stored_boards(job, alone.span), wanted)
    return found


def unsettled_among(store: Store, job: Job, offsets: Iterable[int]) -> set[int]:
    offsets = set(offsets)
    blocks = {store.block_at(job, offset) for offset in offsets}
    return offsets.intersection(offset for _, offset in _unsettled(blocks))


def rank_unsettled(store: Store, job: Job) -> None:
    """Make the list of unsettled boards again from their records."""
    own = JobKeys.of(job.id)
    starts = (int(start) for _, start in store.client.zscan_iter(own.unsettled))
    worst = heapq.nsmallest(HARDEST_SHOWN, _unsettled(store.block_at(job, start) for start in starts))
    pairs = [word for score, offset in worst for word in (str(score), hardest_member(offset))]
    scripts.run(store.client, "rank", [own.job, own.hardest_unsettled], pairs)


def _unsettled(blocks: Iterable[bytes]) -> Iterator[tuple[int, int]]:
    """Minus the states, and the offset, of each unsettled board."""
    for data in blocks:
        if block.head_of(data).is_unsettled:
            for offset, outcome in Block.unpack(data).outcomes(UNSETTLED):
                yield -(outcome.states or 0), offset
