import pytest

from fcq.workers.store.leases import Leases
from fcq.workers.worker.work_loop import Shift


@pytest.fixture
def leases(client):
    return Leases(client, "tester")


@pytest.fixture
def finish(leases):
    """Do all queued work in this process, as a pool child would."""

    def finish():
        shift = Shift(leases)
        while shift.work():
            pass

    return finish
