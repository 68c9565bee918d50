"""Waiting for workers to finish what they hold. A worker that does so takes itself off the list."""

import time
import uuid
from collections.abc import Sequence

from redis import RedisError

from fcq.workers.errors import ServerError
from fcq.workers.servers.server import OUTAGE_TRIES
from fcq.workers.servers.waiting import Notify
from fcq.workers.store import address, heartbeats
from fcq.workers.store.heartbeats import SILENT_SECONDS, Worker
from fcq.workers.store.reading import Store

POLL_SECONDS = 0.25


def wait_until_drained(store: Store, workers: Sequence[Worker], notify: Notify) -> None:
    """Raises ServerError, once the others have gone, for any that went silent."""
    mark, heard = uuid.uuid4().hex, time.monotonic()
    heartbeats.mark_stood(store.client, mark)
    # After an outage workers need time to be heard again; and if Redis lost its data, even to be listed.
    silence_counts_from = absence_counts_from = 0.0
    is_out = False
    while True:
        time.sleep(POLL_SECONDS)
        now = time.monotonic()
        try:
            listed = [each for each in heartbeats.latest(store.client) if each.worker in workers]
            if not heartbeats.mark_stood(store.client, mark):
                silence_counts_from = absence_counts_from = now + SILENT_SECONDS
            for heartbeat in listed:
                if not heartbeat.is_draining:
                    heartbeats.ask_to_drain(store.client, heartbeat.worker)
        except RedisError as error:
            if address.cause_of(error) in ("password", "other") or now - heard > OUTAGE_TRIES:
                raise
            if not is_out:
                notify("Lost Redis; trying again for some minutes.")
            store.client.connection_pool.disconnect()
            is_out, silence_counts_from = True, time.monotonic() + SILENT_SECONDS
            continue
        heard, is_out = now, False
        if {each.worker for each in listed} == set(workers):
            absence_counts_from = 0.0
        if not listed and now >= absence_counts_from:
            return
        if listed and now >= silence_counts_from and not any(each.is_alive for each in listed):
            names = ", ".join(each.worker.name for each in listed)
            raise ServerError(f"worker {names} went silent before it had drained; it may be stalled, or dead")
