import psutil

from fcq.solver.machine import MIB
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings


def test_large_limits_do_not_take_a_worker_past_its_memory(queue, start_fcq, wait_until):
    settings = Settings(rules=Rules.of("die_schlange"), goal="optimal", limits=Limits(max_memory=1 << 40))
    jobs = [queue.submit(deals="1", settings=settings) for _ in range(2)]  # only memory will end these
    worker = start_fcq("worker", "--concurrency", 2, "--memory", "280MiB")
    sizes = []

    def is_done():
        processes = [main := psutil.Process(worker.pid), *main.children()]
        sizes.append(sum(process.memory_full_info().pss for process in processes))
        return all(queue.status(job).state == "done" for job in jobs)

    wait_until(is_done)
    assert [record.outcome.extra["optimal"] for job in jobs for record in queue.results(job)] == [False] * 2
    assert max(sizes) < 280 * MIB
