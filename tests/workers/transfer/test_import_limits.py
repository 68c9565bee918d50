"""Whatever was exported comes back in, and a file past the stated limits does not."""

import json
import struct
import tracemalloc
import zipfile
from pathlib import Path

import forged
import pytest
import zstandard

from fcq.solver import Limits, Rules, Settings
from fcq.solver.model.outcome import FewestCells, Grade, Optimality, Outcome, Proof
from fcq.workers import FormatError, JobError
from fcq.workers.formats import block
from fcq.workers.formats.block import Block
from fcq.workers.formats.notes import MAX_ERROR
from fcq.workers.store.keys import JobKeys

MIB = 1 << 20
# Release 0.1.0 wrote these, from settings that its constructors let through. Never write them again.
ODD_EXPORTS = Path(__file__).with_name("odd-exports")
ODD_SETTINGS = {
    "float-limits": Settings(limits=Limits(max_states=10**6, max_seconds=60, max_memory=10**8)),
    "fractional-limits": Settings(limits=Limits(max_states=1, max_seconds=1, max_memory=10**7)),
    "bools": Settings(rules=Rules(cells=1), limits=Limits(max_states=1, max_memory=1)),
    "no-memory-limit": Settings(),
    "huge-limits": Settings(
        limits=Limits(max_states=10**30, max_seconds=1.7976931348623157e308, max_memory=1e300)
    ),
    "truthy-options": Settings(grade=True, single_card=True),
    "every-option": Settings(limits=Limits(max_states=20_000), grade=True, goal="optimal", fewest_cells=True),
    "unknown-numbering": Settings(),
    "no-numbering": Settings(),
    "freecell-as-bakers-game": Settings(rules=Rules(game="bakers_game", built_by="alternate_color")),
}


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def records(queue, job):
    return [record.to_json() for record in queue.results(job)]


@pytest.mark.parametrize("name", ODD_SETTINGS)
def test_odd_settings_from_the_first_release_open_from_a_file_and_from_redis(queue, client, tmp_path, name):
    path = ODD_EXPORTS / f"{name}.fcq"
    job = queue.import_job(path)
    assert (job.settings, len(records(queue, job))) == (ODD_SETTINGS[name], job.total)

    client.hset(JobKeys.of(job.id).job, "spec", json.dumps(json.loads(members_of(path)["job.json"])["spec"]))
    client.hset(JobKeys.of(job.id).job, "format", 1)
    assert queue.job(name).settings == job.settings
    queue.export(queue.job(name), tmp_path / "again.fcq")
    assert records(queue, queue.import_job(tmp_path / "again.fcq", "again")) == records(queue, job)


def test_a_long_list_of_deals_comes_back(queue, tmp_path):
    job = queue.submit(deals=",".join(map(str, range(10**9, 10**9 + 300_000, 3))))
    queue.export(job, tmp_path / "job.fcq")
    assert queue.import_job(tmp_path / "job.fcq", "copy").deals == job.deals


def test_the_fullest_block_is_within_the_limits():
    outcomes = [
        Outcome(
            "solved",
            None,
            1,
            0.5,
            bytes(250),
            optimality=Optimality(False, at % 30_000),
            fewest_cells=FewestCells(None, 10, 12),
            grade=Grade("medium", 0.25),
        )
        for at in range(block.MAX_BOARDS)
    ]
    assert list(Block.unpack(Block.of(0, outcomes).pack()).details.values()) == outcomes


def test_any_error_can_be_stored():
    data = Block.of(0, [Outcome("failed", error="\udcff" + "{" * MIB)]).pack()
    assert Block.unpack(data).outcome(0).error == "\\udcff" + "{" * (MAX_ERROR - 6)


def item(data):
    return struct.pack("<I", len(data)) + data


def made_block(notes="", more=b"", after=b"", start=0):
    """One lost board, of which nothing more was kept."""
    metadata = f'{{"version":"0.1.0","retried_by":{{}},"kept":0,"notes":[{notes}]}}'.encode()
    return item(
        struct.pack("<QIII", start, 1, 0, 0) + zstandard.compress(item(metadata) + b"\1" + more) + after
    )


def with_extra(**extra):
    return item(Block.of(0, [forged.with_extra(Outcome("unsolvable"), extra)]).pack())


def with_proof(search, *layers, verdict="unsolvable"):
    blocks = item(Block.of(0, [Outcome(verdict, proof=Proof(search, layers))]).pack())
    return {"blocks": blocks, "text": lambda text: text.replace('"format": 1', '"format": 2')}


def write_export(path, blocks=None, deals="1", text=lambda text: text, others=0, method=zipfile.ZIP_STORED):
    manifest = json.loads(members_of(ODD_EXPORTS / "every-option.fcq")["job.json"])
    manifest |= {"counts": {"unsolvable": 1}, "hardest": [], "spec": manifest["spec"] | {"deals": deals}}
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("job.json", text(json.dumps(manifest)))
        archive.writestr("boards", b"")
        archive.writestr("blocks", blocks or made_block())
        for number in range(others):
            archive.writestr(str(number), b"")
    return path


def in_manifest(value):
    return {"text": lambda text: text.replace('"hardest": []', f'"hardest": {value}')}


TOO_MUCH = {
    "lists for notes": (lambda: {"blocks": made_block("[]," * (2 * MIB - 99) + "[]")}, "Expected `object`"),
    "many notes": (lambda: {"blocks": made_block("{}," * MIB + "{}")}, "notes are too large"),
    "large notes": (lambda: {"blocks": made_block(" " * 7 * MIB)}, "notes are too large"),
    "deep notes": (lambda: {"blocks": made_block("[" * MIB)}, "Expected `object`"),
    "long error": (
        lambda: {"blocks": made_block(f'{{"error":"\\n😀{"x" * 5 * MIB}"}}', bytes(22 * MIB))},
        "length",
    ),
    "bytes in the frame": (lambda: {"blocks": made_block(more=bytes(31 * MIB))}, "left over"),
    "bytes after the frame": (lambda: {"blocks": made_block(after=bytes(31 * MIB))}, "left over"),
    "large frame": (lambda: {"blocks": made_block(more=bytes(33 * MIB))}, "too large"),
    "large block": (lambda: {"blocks": made_block(after=bytes(33 * MIB))}, "too large"),
    "long solution": (
        lambda: {"blocks": item(Block.of(0, [Outcome("solved", packed_moves=bytes(30 * MIB))]).pack())},
        "too long",
    ),
    "many gaps": (
        lambda: {
            "deals": "1-999999",
            "blocks": b"".join(made_block(start=2 * at + 1) for at in range(17_000)),
        },
        "too many gaps",
    ),
    "many deals": (lambda: {"deals": "1," * 12 * MIB + "1"}, "up to 2,250,000"),
    "long deals": (lambda: {"deals": "1" * 26 * MIB}, "too large"),
    "one long deal": (lambda: {"deals": "1" * 23 * MIB}, "not a deal"),
    "lists in the manifest": (lambda: in_manifest(f"[{'[],' * 5 * MIB}[]]"), "too large"),
    "deep manifest": (lambda: in_manifest("[" * 500_000), "nested too deeply"),
    "long number": (lambda: in_manifest("9" * 500_000), "damaged"),
    "many members": (lambda: {"others": 5000}, "too many members"),
    "one more member": (lambda: {"others": 1}, "members are not"),
    "zipped zeros": (lambda: {"blocks": bytes(20 * MIB), "method": zipfile.ZIP_DEFLATED}, "when unzipped"),
    "formula for a grade": (lambda: {"blocks": with_extra(grade="=1+1\x1b[2J")}, "unknown grade"),
    "huge share": (lambda: {"blocks": with_extra(simple_play=10**400)}, "simple_play"),
    "huge bound": (lambda: {"blocks": with_extra(lower_bound=10**400)}, "lower_bound"),
    "unknown search": (lambda: with_proof("guess"), "guess"),
    "relaxation of no layer": (lambda: with_proof("relaxation"), "has no layer"),
    "layers out of order": (lambda: with_proof("real", 3, 5), "lacks a card"),
    "one layer too many": (lambda: with_proof("real", *[0] * 17), "length <= 16"),
    "many layers": (
        lambda: {"blocks": made_block(f'{{"proof":["real",[{"999," * MIB}0]]}}')},
        "length <= 16",
    ),
    "more in a proof": (lambda: {"blocks": made_block('{"proof":["real",[],0]}')}, "length 2"),
    "card past the deck": (lambda: with_proof("real", 1 << 52), "proof"),
    "negative layer": (lambda: with_proof("real", -1), "proof"),
    "true for a layer": (lambda: with_proof("real", True), "Expected `int`"),
    "proof of a win": (lambda: with_proof("real", verdict="solved"), "not lost"),
}


def test_the_largest_proof_comes_in(queue, tmp_path):
    layers = (0, *((1 << cards) - 1 for cards in range(38, 53)))
    job = queue.import_job(write_export(tmp_path / "job.fcq", **with_proof("relaxation", *layers)))
    assert [record.outcome.proof for record in queue.results(job)] == [Proof("relaxation", layers)]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_the_made_file_is_sound_until_it_is_changed(queue, tmp_path, method):
    job = queue.import_job(write_export(tmp_path / "job.fcq", method=method))
    assert [record.verdict for record in queue.results(job)] == ["unsolvable"]


@pytest.mark.parametrize("case", TOO_MUCH)
def test_a_file_past_the_limits_is_refused_in_little_memory(queue, tmp_path, case):
    changes, reason = TOO_MUCH[case]
    path = write_export(tmp_path / "job.fcq", **changes())
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=reason) as refusal:
            queue.import_job(path)
        assert tracemalloc.get_traced_memory()[1] < 140 * MIB
    finally:
        tracemalloc.stop()
        path.unlink()
    assert len(str(refusal.value)) < 500
    assert not list(queue.jobs())


@pytest.mark.parametrize("where", ["fcq.workers.importing.replay", "fcq.workers.formats.block.unpack_codes"])
def test_a_fault_of_our_own_is_not_called_damage(queue, monkeypatch, where):
    monkeypatch.setattr(where, lambda *_: [][0])
    with pytest.raises(IndexError):
        queue.import_job(ODD_EXPORTS / "float-limits.fcq")


def test_an_export_over_a_damaged_one_says_so_and_keeps_it(queue, tmp_path):
    job, path = queue.submit(deals="1"), tmp_path / "job.fcq"
    queue.export(job, path)
    damaged = path.read_bytes().replace(b"PK\1\2", b"PK\0\0")
    path.write_bytes(damaged)
    with pytest.raises(JobError, match="or is damaged"):
        queue.export(job, path)
    assert path.read_bytes() == damaged
