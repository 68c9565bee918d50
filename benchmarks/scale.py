"""How time and memory grow with a job, and what a chunk costs Redis.

.venv/bin/python benchmarks/scale.py [--deals N] [--files N]

Each job is run beside one a tenth of its size, on one worker with two slots. 0 leaves a kind out.
"""

import argparse
import json
import tempfile
from pathlib import Path

import psutil
from measuring import FCQ, run
from queue_rig import Redis, cpu_seconds, own_redis, workers

from fcq.solver import Settings, deal
from fcq.solver.solving.solver import Solver
from fcq.workers import connect
from fcq.workers.job import Keep
from fcq.workers.store import keys
from fcq.workers.store.chunk import Chunk
from fcq.workers.store.leases import Leases

CHUNKS = 500


def measure(redis: Redis, worker: int, label: str, *inputs: str) -> None:
    pool = psutil.Process(worker).children()
    before = cpu_seconds(pool)
    submit = run(FCQ, "submit", *inputs, "--name", "job", "--wait", "--summary", "--format", "json")
    pool_cpu = cpu_seconds(pool) - before
    with redis.address.client() as client:
        own = keys.JobKeys.of(client.hget(keys.NAMES, "job").decode())
        size = sum(client.memory_usage(key, samples=0) or 0 for key in own)
    summary = json.loads(submit.output)
    results = run(FCQ, "results", "job", "--format", "csv", keep_output=False)
    losses = run(FCQ, "results", "job", "--only", "unsolvable", "--format", "jsonl").output.splitlines()
    with tempfile.TemporaryDirectory() as folder:
        export = run(FCQ, "export", "job", f"{folder}/job.fcq")
    run(FCQ, "delete", "job")

    print(f"{label}: {summary['unsolvable']} unsolvable, {summary['undecided']} undecided")
    print(
        "  lost:", *(record["deal"] or Path(record["source"]).stem for record in map(json.loads, losses[:8]))
    )
    print(f"  pool            {pool_cpu:7.1f} s CPU")
    for name, cost in (("submit --wait", submit), ("results, CSV", results), ("export", export)):
        peak = cost.peak_bytes / 2**20
        print(f"  {name:<16}{cost.seconds:7.1f} s CPU{cost.wall_seconds:8.1f} s{peak:6.0f} MiB")
    print(f"  Redis           {size:,} bytes, {size / summary['total']:.3f} a board", flush=True)


def measure_chunks(redis: Redis, keep: Keep, boards: int) -> None:
    """Claim and commit as a worker does, with one chunk's real results over and over."""
    outcomes = Solver(Settings()).solve_deals(range(1, boards + 1), pause_after=1e9)
    server = [psutil.Process(redis.process.pid)]
    with connect() as queue, redis.address.client() as client:
        job, leases = queue.submit(deals="1-8589934591", keep=keep), Leases(client, "benchmark")
        change = Chunk(job, range(boards), 0, b"").solved(outcomes)
        (block,) = change.blocks
        before = cpu_seconds(server)
        for _ in range(CHUNKS):
            leases.commit(leases.claim(), change)
        each = (cpu_seconds(server) - before) / CHUNKS
        queue.delete(job)
    print(f"A chunk of {boards:,} {keep}: {each * 1e3:.2f} ms of Redis's CPU, {len(block.pack()):,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=10_000_000)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--solutions", type=int, default=1_000_000, help="deals with their solutions kept")
    options = parser.parse_args()
    with own_redis() as redis:
        measure_chunks(redis, "verdicts", 20_000)
        measure_chunks(redis, "solutions", 4096)
    with own_redis() as redis, workers(1, concurrency=2) as (worker,):
        for total, keep in [(options.deals, "verdicts"), (options.solutions, "solutions")]:
            for count in filter(None, (total // 10, total)):
                measure(
                    redis, worker.pid, f"{count:,} deals, {keep}", "--deals", f"1-{count}", "--keep", keep
                )
        for count in filter(None, (options.files // 10, options.files)):
            with tempfile.TemporaryDirectory() as folder:
                for number in range(1, count + 1):
                    Path(folder, f"{number}.txt").write_text(str(deal(number)))
                measure(redis, worker.pid, f"{count:,} files", folder)

        everything = run(FCQ, "submit", "--deals", "1-8589934591").wall_seconds
        # Until the large job's chunks reach their full size.
        run(FCQ, "submit", "--deals", "1-300000", "--wait", "--summary")
        small = max(run(FCQ, "submit", "--deals", "1-10", "--wait").wall_seconds for _ in range(5))
        print(f"Every deal queued in {everything:.2f} s; then ten deals took at most {small:.2f} s")


if __name__ == "__main__":
    main()
