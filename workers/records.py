"""Turning a job's stored results back into records."""

from collections.abc import Iterable, Iterator

from fcq.solver.outcome import Outcome
from fcq.solver.record import Record
from fcq.workers import entry
from fcq.workers.block import Block
from fcq.workers.errors import JobError
from fcq.workers.job import Job


def records_of(
    job: Job, block: Block, entries: Iterable[bytes], wanted: Iterable[tuple[int, Outcome]]
) -> Iterator[Record]:
    """Records for some of a block's offsets, in order. `entries` are all of the block's stored files."""
    files = list(entries)
    if len(files) < len(job.files_in(block.span)):
        raise JobError(f"job {job.name} has been deleted")
    spans, passed = iter(job.deals_in(block.span)), len(files)
    deals = range(0)
    for offset, outcome in wanted:
        index, version = offset - block.span.start, block.retried_by.get(offset, block.version)
        if index < len(files):
            source, board = entry.unpack(files[index], job.settings.rules)
            yield Record(job.settings, outcome, source=source, given=board, version=version)
            continue
        while index - passed >= len(deals):
            passed, deals = passed + len(deals), next(spans)
        yield Record(job.settings, outcome, deal=deals[index - passed], version=version)
