import pytest

from fcq.workers.store.leases import Leases
from fcq.workers.worker.work_loop import WorkLoop


@pytest.fixture
def leases(client):
    return Leases(client, "tester")


@pytest.fixture
def finish(leases):
    """Do all queued work in this process, as a pool child would."""

    def finish():
        loop = WorkLoop(leases)
        while loop.work():
            pass

    return finish
