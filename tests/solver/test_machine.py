from types import SimpleNamespace

import psutil
import pytest

from fcq.solver import machine as memory
from fcq.solver.machine import MIB, CrowdedError, PoolMemory, pool_size, usable_memory


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"memory.max": 300 * MIB}, 300 * MIB),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 400 * MIB}, 400 * MIB),
        ("4:memory:/docker/1\n1:cpu:/\n0::/", {"memory/memory.limit_in_bytes": 500 * MIB}, 500 * MIB),
        ("4:memory:/a", {"memory/a/memory.limit_in_bytes": 2**63 - 4096}, None),
        ("0::/", {}, None),
    ],
)
def test_a_limit_on_the_container_or_a_group_above_it_counts(tmp_path, groups, files, expected):
    texts = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_memory(tmp_path) == (expected or psutil.virtual_memory().total)


def test_a_pool_fits_its_cores_and_its_memory():
    sizes = [pool_size(cores, mib * MIB) for cores, mib in [(4, 16384), (64, 2048), (8, 300)]]
    assert sizes == [4, 4, 1]


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(available=1 << 40, rss=0)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: machine)
    monkeypatch.setattr(memory.psutil, "Process", lambda: SimpleNamespace(memory_info=lambda: machine))
    return machine


def children(machine):
    """Two children of one pool, and a way for each to report its size."""
    first = PoolMemory(1000 * MIB + memory.MAIN_BYTES + 2 * memory.CHILD_BYTES, [0, 0])
    second = PoolMemory.__new__(PoolMemory)
    vars(second).update(vars(first))  # as a fork would
    second.enter(1)

    def report(child, mib):
        machine.rss = mib * MIB
        child.report()

    return first, second, report


def test_the_smaller_search_gives_way_and_waits_for_room(machine):
    large, small, report = children(machine)
    report(small, 300)
    report(large, 800)
    with pytest.raises(CrowdedError):
        report(small, 301)
    small.release()
    assert not small.has_room()
    large.release()
    assert small.has_room()


def test_a_machine_that_others_have_filled_ends_even_the_last_search(machine):
    large, small, report = children(machine)
    report(small, 100)
    machine.available = MIB
    report(large, 200)
    with pytest.raises(CrowdedError):
        report(small, 100)
    report(small, 1)
    with pytest.raises(MemoryError):
        report(large, 200)
