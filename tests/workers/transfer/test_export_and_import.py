import json
import struct
import zipfile
from contextlib import suppress
from pathlib import Path

import forged
import pytest

from fcq.solver.deals import deal
from fcq.solver.model.errors import InputError
from fcq.solver.model.outcome import Outcome
from fcq.solver.model.rules import Rules
from fcq.solver.model.settings import Limits, Settings
from fcq.solver.solving.library import solve
from fcq.workers import FormatError, JobError
from fcq.workers.formats.block import Block
from fcq.workers.job import FORMAT
from fcq.workers.worker.work_loop import WorkLoop


def as_json(queue, job):
    return [record.to_json() for record in queue.results(job, wait=False)]


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


@pytest.fixture
def exported(queue, finish, tmp_path):
    """A finished job of one file and two deals, and its file."""
    job = queue.submit([("a.txt", deal(24, Rules(), "microsoft"))], "1-2", name="first")
    finish()
    queue.export(job, tmp_path / "job.fcq")
    return job, tmp_path / "job.fcq"


@pytest.fixture
def refused(queue, client):
    def check(path, reason):
        before = set(client.keys())
        with pytest.raises(FormatError, match=reason):
            queue.import_job(path, "second")
        assert set(client.keys()) == before

    return check


def test_an_imported_job_is_the_exported_one(queue, exported):
    job, path = exported
    with pytest.raises(JobError, match="already"):
        queue.import_job(path)
    copy = queue.import_job(path, "second")
    assert as_json(queue, copy) == as_json(queue, job)
    for field in ("state", "summary", "hardest", "submitted", "finished"):
        assert getattr(queue.status(copy), field) == getattr(queue.status(job), field)
    assert queue.job().name == "second"


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_an_unfinished_job_goes_on_from_its_gaps(queue, leases, finish, tmp_path, keep):
    boards = [(str(number), deal(number, Rules(), "microsoft")) for number in range(1, 7)]
    job = queue.submit(boards, "7-200", keep=keep)
    leases.claim()
    WorkLoop(leases).work(seconds=0)
    assert queue.export(job, tmp_path / "job.fcq").summary.done == 4
    copy = queue.import_job(tmp_path / "job.fcq", "copy")
    finish()
    assert [int(record.source or record.deal) for record in queue.results(copy)] == list(range(1, 201))
    assert queue.status(copy).summary.count("solved") == 200


@pytest.mark.parametrize(
    "options",
    [{"fewest_cells": True, "single_card": True, "grade": True}, {"goal": "short"}, {"goal": "optimal"}],
    ids=["fewest", "short", "optimal"],
)
def test_solving_options_last_through_a_retry_and_an_import(queue, finish, tmp_path, options):
    settings = Settings(limits=Limits(max_states=1), **options)
    job = queue.submit([("a.txt", deal(24, Rules(), "microsoft"))], "2", settings=settings)
    finish()
    limits = Limits(max_states=100_000)
    assert queue.retry(job, limits)
    finish()
    queue.export(job, tmp_path / "job.fcq")
    copy = queue.import_job(tmp_path / "job.fcq", "copy")
    boards = [deal(number, Rules(), "microsoft") for number in (24, 2)]
    unlike = dict.fromkeys(["source", "deal", "numbering", "seconds"])
    assert [record | unlike for record in as_json(queue, copy)] == [
        solve(board, limits, **options).to_json() | unlike for board in boards
    ]
    assert queue.status(copy).summary.count("solved") == 2


def test_a_claim_of_fewer_cells_than_the_solution_uses_is_refused(queue, finish, refused, tmp_path):
    job, path = queue.submit(deals="2", settings=Settings(fewest_cells=True)), tmp_path / "job.fcq"
    finish()
    queue.export(job, path)
    (record,) = queue.results(job)
    for claim, reason in [({"fewest_cells": 0}, "wrong cells"), ({"fewest_cells": 0, "cells": 0}, "not win")]:
        data = Block.of(0, [forged.with_extra(record.outcome, record.outcome.extra | claim)]).pack()
        rewrite(path, "blocks", lambda _, data=data: struct.pack("<I", len(data)) + data)
        refused(path, reason)


def test_a_file_from_the_first_release_still_opens(queue):
    """Never write this file again: it stands for the files that users hold."""
    job = queue.import_job(Path(__file__).with_name("format-1.fcq"))
    records = list(queue.results(job))
    assert [(record.source or record.deal, record.outcome.verdict) for record in records] == [
        *[("deal-24.txt", "solved"), (1, "solved"), (2, "solved")],
        (11982, "undecided"),
    ]
    assert records[0].board == deal(24, Rules(), "microsoft")
    assert (records[3].outcome.limit, records[3].version) == ("states", "0.1.0")


def test_a_paused_retry_from_the_first_release_still_goes_on(queue, finish):
    """Never write this file again either."""
    job = queue.import_job(Path(__file__).with_name("format-1-retry.fcq"))
    assert (job.keep, queue.status(job).state, queue.status(job).summary.pending) == ("verdicts", "paused", 2)
    queue.resume(job)
    finish()
    records = {record.deal: record for record in queue.results(job)}
    assert [records[number].verdict for number in (11981, 11982, 11986)] == ["solved", "unsolvable", "solved"]
    assert records[11983].outcome.extra == {"fewest_cells": None, "cells_lower_bound": 2}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda outcomes: outcomes[::-1], r"solution of a\.txt does not win"),
        (
            lambda outcomes: [each._replace(packed_moves=each.packed_moves[:-2]) for each in outcomes],
            "not win",
        ),
        (lambda outcomes: [each._replace(packed_moves=None) for each in outcomes], "no solution"),
        (lambda outcomes: [forged.with_extra(each, {"verdict": "lost"}) for each in outcomes], "'verdict'"),
        (lambda outcomes: [forged.with_extra(each, {"cells": 12}) for each in outcomes], "other cells"),
        (lambda outcomes: outcomes * 2, "outside the job"),
        (lambda outcomes: outcomes[:2], "bad hardest"),
        (lambda outcomes: [Outcome("unsolvable"), *outcomes[1:]], "totals are wrong"),
    ],
)
def test_results_that_do_not_hold_up_are_refused(queue, exported, refused, change, reason):
    job, path = exported
    data = Block.of(0, change([record.outcome for record in queue.results(job)])).pack()
    rewrite(path, "blocks", lambda _: struct.pack("<I", len(data)) + data)
    refused(path, reason)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"format": FORMAT + 1}, "upgrade fcq"),
        ({"format": "1"}, "damaged"),
        ({"id": "*"}, r"\$\.id"),
        ({"state": "running"}, "state"),
        ({"submitted": 1e300}, r"\$\.submitted"),
        ({"counts": {"solved": 3, "length:x": 1}}, "bad counts"),
        ({"counts": {"solved": 3, "length:99999999": 1}}, "bad counts"),
        ({"counts": {"solved": 3, "moves": 10**400}}, r"\$\.counts"),
        ({"more": [[]]}, "unknown field"),
        ({"name": "\udcff" * 201}, r"\$\.name"),
        ({"state": "\udcff"}, "damaged"),
        ({"counts": {"solved": 4}}, "totals"),
        ({"hardest": [[3, 1]]}, "bad hardest"),
        ({"spec": {}}, "settings"),
        ({"retry_from": 0}, "bad retry_from"),
        ({"retry_from": 0, "state": "running"}, "state"),
    ],
)
def test_a_bad_manifest_is_refused(exported, refused, fields, reason):
    rewrite(exported[1], "job.json", lambda data: json.dumps(json.loads(data) | fields))
    refused(exported[1], reason)


@pytest.mark.parametrize(
    "change", [lambda data: b"", lambda data: data * 2, lambda data: data[:20] + b"\0\0" + data[22:]]
)
def test_bad_boards_are_refused(exported, refused, change):
    rewrite(exported[1], "boards", change)
    refused(exported[1], r"job\.fcq: ")


def test_a_file_with_any_byte_altered_is_refused_or_unchanged_in_meaning(queue, exported):
    job, path = exported
    sound, expected = path.read_bytes(), as_json(queue, job)
    for at in [*range(0, len(sound), 11), *range(len(sound) - 250, len(sound))]:  # the ZIP directory is last
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :])
        with suppress(InputError):
            assert as_json(queue, queue.import_job(path, f"copy-{at}")) == expected


def test_a_file_cut_short_is_refused(exported, refused):
    path = exported[1]
    path.write_bytes(path.read_bytes()[:-40])
    refused(path, "cut short")


def test_an_export_that_fails_leaves_the_old_file(queue, exported, monkeypatch):
    job, path = exported
    before = path.read_bytes()
    monkeypatch.setattr("fcq.workers.store.reading.Store._blocks", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        queue.export(job, path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_an_export_replaces_only_an_export(queue, tmp_path):
    job, board, export = queue.submit(deals="1"), tmp_path / "board.txt", tmp_path / "job.fcq"
    board.write_text("my board")
    with pytest.raises(JobError, match="is not an export"):
        queue.export(job, board)
    assert board.read_text() == "my board"
    queue.export(job, export)
    queue.export(queue.submit(deals="1-2"), export, force=True)
    assert queue.import_job(export, "again").total == 2
