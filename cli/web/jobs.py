"""Reading the queue for the service. Each look opens it afresh, so an idle service holds nothing open."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from starlette.exceptions import HTTPException

from fcq.cli.queueing.opening import open_queue_briefly
from fcq.cli.queueing.snapshots import take_snapshot
from fcq.cli.reports.output import Output
from fcq.cli.reports.page.rendering import page_report
from fcq.cli.reports.status_json import status_json
from fcq.cli.terminal.writing import note
from fcq.cli.web.policy import Policy, check_client, current_call
from fcq.solver.model.errors import InputError
from fcq.workers import JobError, Queue


def status(policy: Policy) -> str:
    with _opened(policy) as queue:
        snapshot = take_snapshot(queue)
        warning = snapshot.warning and snapshot.warning.replace(str(queue.server.address), "the Redis server")
    return json.dumps(status_json(snapshot._replace(warning=warning)))


def report(name: str, policy: Policy) -> str:
    """The job's page, listing the boards that can be read in the time allowed. Its figures count them all."""
    with _opened(policy) as queue:
        job = queue.job(name)
        found = queue.status(job)
        queue.count_grades(found)
        summary = replace(found.summary, subject=job.subject, hardest=queue.hardest(job))
        records, deadline = queue.results(job, wait=False), current_call.get().deadline
        return "".join(
            page_report(filter(_is_wanted, records), summary, Output("html"), job.settings, deadline)
        )


def _is_wanted(record: object) -> bool:
    check_client()
    return True


@contextmanager
def _opened(policy: Policy) -> Iterator[Queue]:
    try:
        with open_queue_briefly(policy.redis_url) as queue:
            yield queue
    except JobError as error:
        raise HTTPException(404, str(error)) from None
    except (InputError, OSError) as error:  # its words may hold an address or a path
        note(f"The queue cannot be read: {error}")
        raise HTTPException(503, "the queue cannot be read; the server's own output says why") from None
