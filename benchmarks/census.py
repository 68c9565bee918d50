"""The cost of merging shards and of certifying on two idle cores, and whether the totals hold."""

import json
import os
import signal
import sys
import tempfile
import time

import click
import psutil
from measuring import FCQ, run
from queue_rig import Redis, own_redis, workers

from fcq.solver import Rules, Settings
from fcq.workers import Job, Queue, connect

COMPARED = ("solved", "unsolvable", "undecided", "states", "mean_length", "lengths")


def totals_and_losses(job: str) -> object:
    summary = json.loads(run(FCQ, "results", job, "--summary", "--format", "json").output)
    lost = run(FCQ, "results", job, "--only", "unsolvable", "--format", "jsonl").output.splitlines()
    return [summary[name] for name in COMPARED], [json.loads(line)["deal"] for line in lost]


def merge_shards(deals: int, shards: int) -> None:
    submit = FCQ, "submit", "--deals", f"1-{deals}", "--wait", "--summary"
    with own_redis(), workers(2, concurrency=1), tempfile.TemporaryDirectory() as folder:
        solving = run(*submit, "--name", "whole").wall_seconds
        for number in range(1, shards + 1):
            run(*submit, "--shard", f"{number}/{shards}", "--name", f"shard/{number}")
            run(FCQ, "export", f"shard/{number}", f"{folder}/{number}.fcq")
            run(FCQ, "import", f"{folder}/{number}.fcq", "--name", f"copy/{number}")
        for name, sources in (("two", ["copy/1", "copy/2"]), ("merged", ["copy/*"])):
            cost = run(FCQ, "merge", *sources, "--name", name)
            click.echo(f"Merging {' '.join(sources)}: {cost.wall_seconds:.1f} s, {cost.peak_bytes >> 20} MiB")
        if totals_and_losses("merged") != totals_and_losses("whole"):
            sys.exit("the merged job differs from the whole one")
    click.echo(f"Solving {deals:,} deals on two workers: {solving:.1f} s, with the same totals and losses")


def lost_job(queue: Queue, losses: int) -> Job:
    """Losses with two cells, of which the job has kept only the verdicts."""
    job = queue.submit(deals=f"1-{5 * losses}", settings=Settings(rules=Rules(cells=2)), keep="verdicts")
    queue.wait(job)
    return job


def check_certified(queue: Queue, job: Job) -> int:
    counters = queue.wait(job).counters
    certified = sum(record.outcome.certified is True for record in queue.results(job))
    if not certified == counters["certified"] == counters["unsolvable"]:
        sys.exit(f"{certified} records are certified, and the counters are {counters}")
    return certified


def certify(losses: int) -> None:
    for count in (1, 2):
        with own_redis(), workers(count, concurrency=1), connect() as queue:
            job, began = lost_job(queue, losses), time.monotonic()
            queue.retry(job, certify=True)
            queue.wait(job)
            seconds = time.monotonic() - began
            click.echo(f"{check_certified(queue, job):,} losses certified by {count}: {seconds:.1f} s")


def certify_through_faults(losses: int, redis: Redis, queue: Queue) -> None:
    with workers(2, concurrency=1) as fleet:
        job = lost_job(queue, losses)
        queue.retry(job, certify=True)
        for worker in fleet:
            time.sleep(3)
            os.kill(psutil.Process(worker.pid).children()[0].pid, signal.SIGKILL)
        time.sleep(3)
        redis.kill()
        redis.start()
        left = queue.status(job).checks_pending
        click.echo(
            f"{check_certified(queue, job):,} certified once each; {left:,} were left after the last fault"
        )


@click.command(help=__doc__)
@click.option("--deals", default=10_000_000, show_default=True)
@click.option("--shards", default=16, show_default=True)
@click.option("--losses", default=2000, show_default=True, help="About so many are certified.")
def main(deals: int, shards: int, losses: int) -> None:
    merge_shards(deals, shards)
    certify(losses)
    with own_redis() as redis, connect() as queue:
        certify_through_faults(losses, redis, queue)


if __name__ == "__main__":
    main()
