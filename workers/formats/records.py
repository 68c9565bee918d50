"""Turning a job's stored results back into records."""

from collections.abc import Iterable, Iterator

from fcq.solver.model.outcome import Outcome
from fcq.solver.results.record import Record
from fcq.workers.errors import JobError
from fcq.workers.formats import stored_board
from fcq.workers.formats.block import Block
from fcq.workers.jobs.job import Job


def records_of(
    job: Job, block: Block, stored_boards: Iterable[bytes], wanted: Iterable[tuple[int, Outcome]]
) -> Iterator[Record]:
    """Records for some offsets of a block, in order. `stored_boards` are all that its span has."""
    files = enumerate(stored_boards, block.span.start)
    for offset, outcome in wanted:
        version = block.retried_by.get(offset, block.version)
        if offset >= job.files:
            yield Record(job.settings, outcome, deal=job.deal_at(offset), version=version)
            continue
        stored = next((stored for at, stored in files if at == offset), None)
        if stored is None:
            raise JobError(f"job {job.name} has been deleted")
        source, board = stored_board.unpack(stored, job.settings.rules)
        yield Record(job.settings, outcome, source=source, given=board, version=version)
