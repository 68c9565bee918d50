import pytest

from fcq.workers.leases import Leases
from fcq.workers.shift import Shift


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
