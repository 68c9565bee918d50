"""Run jobs on a small fleet under random faults of links, processes and Redis, and check every result.

    sudo .venv/bin/python benchmarks/chaos.py [--seconds 180] [--workers 3] [--seed N]

It needs Linux, root and iproute2. Redis and each worker get a network namespace that is made for the run,
and Redis a small disk, so the machine's own are not touched.
Exits with 1 if any job differs from an undisturbed run.
"""

import argparse
import itertools
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import IO

import psutil
from measuring import FCQ
from queue_rig import Redis, own_redis

from fcq.solver import Limits, Rules, Settings
from fcq.solver.model.outcome import Outcome
from fcq.solver.solving.solver import Solver
from fcq.workers import Job, Queue, connect

# Each job is a quick pass and then a retry with these settings: many cheap boards, or fewer and uneven ones.
JOBS = {
    Settings(): range(1, 60_001),
    Settings(rules=Rules(cells=2), limits=Limits(max_states=2_000_000)): range(1, 301),
}
QUICK = Limits(max_states=1000)
LONGEST_FAULT = 25  # seconds; longer than a lease
SETTLE_SECONDS = 300
DISK_SIZE = "256m"

Undo = Callable[[], object]


def ip(*words: str) -> None:
    subprocess.run(["ip", *words], check=True)


@contextmanager
def namespace(name: str) -> Iterator[str]:
    name = f"fcq-chaos-{os.getpid()}-{name}"
    ip("netns", "add", name)
    try:
        yield name
    finally:
        ip("netns", "delete", name)


@contextmanager
def small_disk() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="fcq-") as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE}", "tmpfs", folder], check=True)
        try:
            yield folder
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def kill_redis(redis: Redis, seconds: float) -> None:
    redis.kill()
    time.sleep(seconds)
    redis.start()


def restart_redis(redis: Redis, seconds: float) -> None:
    redis.stop()
    time.sleep(seconds)
    redis.start()


def fill_disk(redis: Redis, seconds: float) -> None:
    with tempfile.TemporaryFile(dir=redis.folder, buffering=0) as filler:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            try:
                filler.write(bytes(1 << 20))
            except OSError:  # it stays full even if a rewrite frees some
                time.sleep(0.1)
    with connect() as queue:
        while queue.trouble():
            time.sleep(0.1)


REDIS_FAULTS = {fault.__name__: fault for fault in (kill_redis, restart_redis, fill_disk)}


class Machine:
    """A worker in a namespace, with one link to Redis's. Each fault returns what undoes it."""

    def __init__(self, number: int, space: str, hub: str, log: IO[bytes]) -> None:
        self._number, self._space, self._hub, self._log = number, space, hub, log
        self._link = f"link{number}"
        ip("-n", hub, "link", "add", self._link, "type", "veth", "peer", "name", "eth0", "netns", space)
        for place, link, host in ((hub, self._link, 1), (space, "eth0", 2)):
            ip("-n", place, "address", "add", f"10.0.{number}.{host}/24", "dev", link)
            ip("-n", place, "link", "set", link, "up")
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            ["ip", "netns", "exec", self._space, FCQ, "worker", "--concurrency", "1"],
            env=os.environ | {"FCQ_REDIS_URL": f"redis://10.0.{self._number}.1"},
            stderr=self._log,
            start_new_session=True,
        )
        with connect() as queue:  # a worker that cannot reach Redis as it starts exits, as it should
            while self.process.poll() is None and self.process.pid not in [
                heartbeat.worker.pid for heartbeat in queue.workers()
            ]:
                time.sleep(0.1)

    def stop(self) -> None:
        self._signal(signal.SIGKILL)
        self.process.wait()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def cut_link(self) -> Undo:
        ip("-n", self._hub, "link", "set", self._link, "down")
        return lambda: ip("-n", self._hub, "link", "set", self._link, "up")

    def freeze(self) -> Undo:
        self._signal(signal.SIGSTOP)
        return lambda: self._signal(signal.SIGCONT)

    def kill_child(self) -> Undo:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.process.pid).children():
                child.kill()
        return lambda: None

    def kill_worker(self) -> Undo:
        self.stop()
        return self.start

    def terminate_worker(self) -> Undo:
        self.process.terminate()
        return lambda: (self.stop(), self.start())


class Sweeps:
    """Keeps one job of each kind going, and checks each as it ends."""

    def __init__(self) -> None:
        self._expected = {
            settings: list(map(untimed, Solver(settings).solve_deals(deals, pause_after=1e9)))
            for settings, deals in JOBS.items()
        }
        self.running: dict[Settings, Job] = {}
        self._retried: set[str] = set()
        self.tally: Counter[str] = Counter()

    def tend(self, queue: Queue, start_more: bool) -> None:
        for settings, deals in JOBS.items():
            if job := self.running.get(settings):
                self._advance(queue, job, settings)
            elif start_more:
                quick = replace(settings, limits=QUICK)
                self.running[settings] = queue.submit(deals=f"{deals[0]}-{deals[-1]}", settings=quick)

    def _advance(self, queue: Queue, job: Job, settings: Settings) -> None:
        status = queue.status(job)
        if status.state != "done":
            return
        if job.id not in self._retried or status.summary.count("failed"):
            self.tally["boards that failed and were retried"] += status.summary.count("failed")
            self._retried.add(job.id)
            queue.retry(job, settings.limits)
            return
        expected, records = self._expected[settings], list(queue.results(job))
        counts = Counter(outcome.verdict for outcome in expected)
        counts["states"] = sum(outcome.states or 0 for outcome in expected)
        is_right = (
            [record.deal for record in records] == list(JOBS[settings])
            and [untimed(record.outcome) for record in records] == expected
            and all(status.summary.counters[name] == count for name, count in counts.items())
            and status.summary.done == len(expected)
        )
        self.tally["jobs right" if is_right else "jobs WRONG"] += 1
        self.tally["boards checked"] += len(records)
        queue.delete(self.running.pop(settings))


def untimed(outcome: Outcome) -> Outcome:
    return outcome._replace(seconds=None)


def storm(
    redis: Redis, machines: list[Machine], sweeps: Sweeps, seconds: float, chance: random.Random
) -> None:
    names = ["cut_link", "cut_link", "freeze", "kill_child", "kill_worker", "terminate_worker", *REDIS_FAULTS]
    kinds = (kind for _ in itertools.count() for kind in chance.sample(names, len(names)))  # each in turn
    faults: dict[Machine, tuple[float, Undo]] = {}
    end, next_fault = time.monotonic() + seconds, time.monotonic() + 3
    while (now := time.monotonic()) < end or sweeps.running or faults:
        if now > end + SETTLE_SECONDS:
            sys.exit("FAILED: the jobs did not finish after the faults had stopped")
        for machine in [machine for machine, (until, _) in faults.items() if now > until]:
            faults.pop(machine)[1]()
        sound = [machine for machine in machines if machine not in faults]
        if any(machine.process.poll() is not None for machine in sound):
            sys.exit("FAILED: a worker ended by itself")
        if next_fault < now < end and sound:
            kind, lasting = next(kinds), chance.uniform(1, LONGEST_FAULT)
            print(f"{now - end + seconds:5.0f} s  {kind.replace('_', ' ')}, for {lasting:.0f} s", flush=True)
            sweeps.tally["faults"] += 1
            if kind in REDIS_FAULTS:
                REDIS_FAULTS[kind](redis, lasting)
            else:
                machine = chance.choice(sound)
                faults[machine] = now + lasting, getattr(machine, kind)()
            next_fault = time.monotonic() + chance.uniform(2, 10)
        with connect() as queue:
            sweeps.tend(queue, start_more=now < end)
        time.sleep(0.5)


def check_every_worker_still_works(machines: list[Machine]) -> None:
    """A worker that hangs costs no result, so the jobs alone would not show it."""
    idle, end = {machine.process.pid for machine in machines}, time.monotonic() + SETTLE_SECONDS
    with connect() as queue:
        job = queue.submit(deals="1-8589934591")
        while idle:
            if time.monotonic() > end:
                sys.exit("FAILED: a worker never came back to work")
            idle -= {int(work.worker.partition("@")[0]) for work in queue.status(job).in_hand}
            time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=180, help="how long faults keep coming")
    parser.add_argument("--workers", type=int, default=3)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sweeps = Sweeps()
    with ExitStack() as stack:
        log = stack.enter_context(
            tempfile.NamedTemporaryFile(prefix="fcq-chaos-", suffix=".log", delete=False)
        )
        print(f"Seed {options.seed}; the workers log to {log.name}", flush=True)
        hub = stack.enter_context(namespace("redis"))
        flags = ["--port", "6379", "--protected-mode", "no"]  # only the workers' namespaces can reach it
        disk = stack.enter_context(small_disk())
        redis = stack.enter_context(own_redis(flags, ["ip", "netns", "exec", hub], disk))
        machines = []
        for number in range(options.workers):
            machines.append(Machine(number, stack.enter_context(namespace(str(number))), hub, log))
            stack.callback(machines[-1].stop)
        storm(redis, machines, sweeps, options.seconds, random.Random(options.seed))
        check_every_worker_still_works(machines)
    print(", ".join(f"{count:,} {name}" for name, count in sweeps.tally.items()))
    sys.exit("FAILED" if sweeps.tally["jobs WRONG"] or not sweeps.tally["jobs right"] else 0)


if __name__ == "__main__":
    main()
