"""Two workers, through Celery and Redis, and `fcq solve` on two cores, against that on one.

    .venv/bin/python benchmarks/two_workers.py [--deals N] [--keep verdicts|solutions]

It needs two idle cores. The ratio of CPU time is the better guide on a busy machine: it counts the workers,
their main processes, Redis and the waiting command.
"""

import argparse
import json

import psutil
from measuring import FCQ, SOLVE, run
from queue_rig import cpu_seconds, own_redis, workers

from fcq.workers import connect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=5_000_000, help="enough for a minute on two cores")
    parser.add_argument("--keep", choices=["verdicts", "solutions"], default="verdicts")
    options = parser.parse_args()
    job = ("--deals", f"1-{options.deals}", "--summary", "--format", "json")

    alone = run(*SOLVE, *job)
    pooled = run(FCQ, "solve", *job, "--concurrency", 2)
    with own_redis() as redis, workers(2, concurrency=1) as fleet:
        mains = [psutil.Process(process.pid) for process in (redis.process, *fleet)]
        processes = [each for main in mains for each in (main, *main.children())]
        before = cpu_seconds(processes)
        queued = run(FCQ, "submit", *job, "--wait", "--keep", options.keep)
        cpu = cpu_seconds(processes) - before + queued.seconds
        with connect() as queue:
            status = queue.status(queue.job())
    busy = status.seconds_a_board * options.deals / (2 * (status.finished - status.submitted))
    counts = [
        {name: json.loads(cost.output)[name] for name in ("solved", "unsolvable", "undecided", "states")}
        for cost in (alone, pooled, queued)
    ]
    if not counts[0] == counts[1] == counts[2]:
        raise SystemExit(f"the results differ: {counts}")

    print(f"Deals 1 to {options.deals:,}, keeping {options.keep}")
    for label, wall, used in (
        ("fcq solve", alone.wall_seconds, alone.seconds),
        ("on two cores", pooled.wall_seconds, pooled.seconds),
        ("two workers", queued.wall_seconds, cpu),
    ):
        each = used / options.deals * 1e6
        print(
            f"{label:<13}{wall:7.1f} s{options.deals / wall:10,.0f}/s{used:8.1f} s CPU{each:7.1f} µs a deal"
        )
    print(f"The workers were inside the solver for {busy:.1%} of the job.")
    print(f"Rate of `fcq solve` on two cores: {alone.wall_seconds / pooled.wall_seconds:.2f} times.")
    speed_up = alone.wall_seconds / queued.wall_seconds
    print(f"Rate of the workers: {speed_up:.2f} times. CPU time allows up to {2 * alone.seconds / cpu:.2f}.")


if __name__ == "__main__":
    main()
