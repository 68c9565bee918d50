import json
import random
from pathlib import Path

import pytest

from fcq.solver import Limits, Rules, Settings, deal
from fcq.solver.model.outcome import REFUTED, Outcome
from fcq.workers import JobError
from fcq.workers.store import staging

TWO_CELLS = Rules(cells=2)
QUICK = Settings(rules=TWO_CELLS, limits=Limits(max_states=100))
DEEP = Settings(rules=TWO_CELLS, limits=Limits(max_states=3000))


@pytest.fixture
def solved(queue, finish):
    def solved(deals="", boards=(), settings=QUICK, **options):
        job = queue.submit(boards, deals, settings=settings, **options)
        finish()
        return job

    return solved


@pytest.fixture
def claimed(queue, leases):
    """A job of one deal, with this outcome whatever the truth."""

    def claimed(name, outcome):
        queue.submit(deals="24", name=name)
        chunk = leases.claim()
        leases.commit(chunk, chunk.solved([outcome]))

    return claimed


def untimed(queue, job):
    return [(record.deal, record.outcome._replace(seconds=0)) for record in queue.results(job, wait=False)]


def totals(queue, job):
    counters = queue.status(job).counters
    return {name: n for name, n in counters.items() if n and not name.startswith(("time:", "microseconds"))}


@pytest.mark.parametrize("keep", ["solutions", "verdicts"])
def test_shards_that_went_through_files_merge_into_the_one_job(fcq, queue, finish, tmp_path, keep):
    flags = "--deals", "1-3000", "--freecells-num", 2, "--max-states", 100, "--keep", keep
    fcq("submit", *flags, "--name", "whole")
    for number in (1, 2, 3):
        fcq("submit", *flags, "--shard", f"{number}/3", "--name", number)
        finish()
        fcq("export", number, tmp_path / f"{number}.fcq")
        fcq("import", tmp_path / f"{number}.fcq", "--name", f"part/{number}")
    assert fcq("merge", "part/*", "--name", "merged").stdout == "merged\n"
    whole, merged = queue.find("whole", "merged")
    assert (untimed(queue, merged), totals(queue, merged)) == (untimed(queue, whole), totals(queue, whole))
    assert [each.deal for each in queue.hardest(merged)] == [each.deal for each in queue.hardest(whole)]
    assert (str(merged.deals), merged.keep, queue.status(merged).state) == ("1-3000", keep, "done")


@pytest.mark.parametrize("seed", range(8))
def test_any_overlap_gives_the_best_of_each_deal_and_exact_counts(queue, solved, finish, tmp_path, seed):
    chance, jobs, best = random.Random(seed), [], {}
    for _ in range(4):
        starts = [chance.randint(1, 150) for _ in range(4)]
        deals = ",".join(f"{start}-{start + chance.randint(0, 40)}" for start in starts)
        jobs.append(
            solved(
                deals, settings=chance.choice([QUICK, DEEP]), keep=chance.choice(["solutions", "verdicts"])
            )
        )
        for record in queue.results(jobs[-1]):
            if best.get(record.deal, "undecided") == "undecided":
                best[record.deal] = record.verdict
    before = [untimed(queue, job) for job in jobs]
    merged = queue.merge(jobs)
    queue.export(merged, tmp_path / "merged.fcq")
    for job in (merged, queue.import_job(tmp_path / "merged.fcq", "copy")):
        assert [(record.deal, record.verdict) for record in queue.results(job)] == sorted(best.items())
        assert all(
            queue.status(job).summary.count(name) == [*best.values()].count(name) for name in best.values()
        )
    assert [untimed(queue, job) for job in jobs] == before
    queue.retry(merged)
    finish()
    whole, ours = (
        queue.status(solved(str(merged.deals), settings=Settings(rules=TWO_CELLS))),
        queue.status(merged),
    )
    assert ours.summary.counts == whole.summary.counts
    assert ours.summary.states in (None, whole.summary.states)


def test_a_cost_that_cannot_be_known_is_null(fcq, queue, solved):
    first, second, inner = (solved(deals, keep="verdicts") for deals in ("1-60", "40-99", "10-20"))
    assert queue.status(queue.merge([first, inner])).summary.states == queue.status(first).summary.states
    queue.merge([first, second], "both")
    summary = json.loads(fcq("results", "both", "--summary", "--format", "json").stdout)
    assert [summary[name] for name in ("total", "states", "seconds", "mean_length")] == [99, None, None, None]
    for form in ("text", "html"):
        assert "The cost is unknown" in fcq("results", "both", "--summary", "--format", form).stdout
    fcq("results", "both", "--summary", "--format", "csv")
    assert queue.status(queue.merge([queue.job("both"), solved("200")])).summary.states is None


def test_a_certified_loss_beats_a_bare_one(queue, solved):
    bare = solved("1-3", settings=Settings(rules=Rules(cells=0)))
    checked = solved("2", settings=Settings(rules=Rules(cells=0), certify=True))
    for jobs in ([bare, checked], [checked, bare]):
        merged = queue.merge(jobs)
        assert [record.outcome.certified for record in queue.results(merged)] == [None, True, None]
        assert queue.status(merged).counters["certified"] == 1


def test_files_match_by_their_cards(fcq, queue, solved):
    board = deal(1, TWO_CELLS)
    first = solved(
        boards=[("a", board), ("b", deal(2, TWO_CELLS))],
        settings=Settings(rules=TWO_CELLS, limits=Limits(max_states=1)),
    )
    second = solved("7", [("c", deal(3, TWO_CELLS)), ("d", board), ("e", board)], Settings(rules=TWO_CELLS))
    records = list(queue.results(queue.merge([first, second], "merged")))
    assert [(record.source, record.verdict) for record in records[:2]] == [
        ("d", "unsolvable"),
        ("b", "undecided"),
    ]
    assert [(record.source, record.deal) for record in records[2:]] == [("c", None), (None, 7)]
    fcq("verify", "--job", "merged")


@pytest.mark.parametrize("won", [Outcome("solved"), Outcome("failed", error=REFUTED)])
def test_a_contradiction_is_named_and_makes_nothing(fcq, client, claimed, won):
    claimed("won", won)
    claimed("lost", Outcome("unsolvable"))
    keys = set(client.keys("fcq:job*"))
    for names in (["won", "lost"], ["lost", "won"]):
        said = fcq("merge", *names, status=1).stderr
        assert "deal 24" in said and "in job won, but unsolvable in job lost" in said
    assert set(client.keys("fcq:job*")) == keys


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--freecells-num 3", "--freecells-num 3"),
        ("--game eight_off", "--game eight_off"),
        ("--numbering pysolfc", "--numbering pysolfc"),
        ("--short", "--short"),
        ("--take-back", "--take-back"),
    ],
)
def test_other_rules_or_options_are_refused_by_name(fcq, shared, flags, named):
    fcq("submit", "--deals", 1, "--name", "plain")
    fcq("submit", "--deals", 1, "--name", "other", *flags.split())
    assert named in fcq("merge", "plain", "other", status=2).stderr


def test_boards_that_no_job_reached_are_pending_until_it_is_resumed(fcq, queue, solved, finish):
    done, waiting = solved("5-9"), queue.submit(deals="1-20", settings=QUICK)
    queue.pause(waiting)
    assert "fcq resume merged" in fcq("merge", done.name, waiting.name, "--name", "merged").stderr
    merged = queue.job("merged")
    assert queue.status(merged).summary.pending == 15 and queue.resume(merged)
    finish()
    assert untimed(queue, merged) == untimed(queue, solved("1-20"))


def test_a_report_gives_every_limit_and_version(fcq, queue, solved):
    old = queue.import_job(Path(__file__).with_name("format-1.fcq"))
    queue.pause(old)
    new = solved("5000", settings=Settings(**vars(old.settings) | {"limits": Limits(max_states=77)}))
    queue.merge([old, new], "merged")
    summary = json.loads(fcq("results", "merged", "--summary", "--format", "json", "--no-wait").stdout)
    assert summary["version"].startswith("0.1.0, ")
    assert {each["max_states"] for each in summary["passes"]} == {77, old.settings.limits.max_states}
    assert {record.version for record in queue.results(queue.job("merged"))} == set(
        summary["version"].split(", ")
    )


def test_a_merge_that_is_stopped_leaves_no_job(queue, client, solved, monkeypatch):
    def interrupt(*_arguments, **_options):
        raise KeyboardInterrupt

    jobs = [solved("1-9"), solved("10-19")]
    keys = set(client.keys("fcq:job*"))
    with pytest.raises(JobError, match="already"):
        queue.merge(jobs, jobs[0].name)
    monkeypatch.setattr(staging.StagedJob, "complete", interrupt)
    with pytest.raises(KeyboardInterrupt):
        queue.merge(jobs)
    assert set(client.keys("fcq:job*")) == keys


def test_jobs_merge_with_no_redis(fcq, no_redis):
    for deals in ("1-5", "4-9"):
        fcq("submit", "--deals", deals)
    fcq("merge", "job-*", "--name", "merged")
    assert "9 boards: 9 solved" in fcq("results", "merged", "--summary").stdout
