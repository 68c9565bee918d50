"""How a worker stops, whether its pool's children are forked or spawned."""

import os
import time

import psutil
import pytest

from fcq.workers.store import keys

PROMPT_SECONDS = 15  # billiard's own wait is 30


@pytest.fixture
def start_method(request, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "from billiard import context\n"
        f"context._default_context._default_context = context._concrete_contexts[{request.param!r}]\n"
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]))


@pytest.mark.parametrize("start_method", ["spawn"], indirect=True)  # as on macOS
def test_a_pool_whose_children_are_spawned_works_and_stops(
    start_method, queue, client, start_fcq, wait_until
):
    worker = start_fcq("worker", "--concurrency", 2, "--lease-seconds", 3600)
    job = queue.submit(deals="1-99")
    wait_until(lambda: queue.status(job).state == "done")
    assert sum("spawn_main" in str(child.cmdline()) for child in psutil.Process(worker.pid).children()) == 2
    endless = queue.submit(deals="1-8589934591")
    wait_until(lambda: queue.status(endless).in_hand)
    worker.terminate()
    assert (worker.wait(), queue.status(endless).in_hand, client.zcard(keys.WORKERS)) == (0, (), 0)


@pytest.mark.parametrize("start_method", ["fork", "spawn"], indirect=True)
def test_sigterm_is_prompt_while_a_token_is_on_its_way_to_a_child(
    start_method, queue, client, start_fcq, wait_until
):
    worker = start_fcq("worker", "--concurrency", 1)
    job = queue.submit(deals="1")
    wait_until(lambda: queue.status(job).state == "done")
    time.sleep(0.5)  # until the child is idle
    children = psutil.Process(worker.pid).children()
    for child in children:
        child.suspend()
    queue.submit(deals="1")
    time.sleep(1)  # the worker sends a token, and passes it to the child, which cannot yet accept it
    worker.terminate()
    time.sleep(1)
    for child in children:
        child.resume()
    _, log = worker.communicate(timeout=PROMPT_SECONDS)
    assert (worker.returncode, sum("starting on it" not in line for line in log.splitlines())) == (0, 2), log
