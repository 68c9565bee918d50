import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from endgames import replays_to_a_win
from positions import HARD_DEAL

from fcq.solver import BoardError, InputError, Limits, Rules, Settings, deal, parse_board, solve
from fcq.solver.solving.solver import Solver

VERDICTS = [
    json.loads(line) for line in (Path(__file__).parents[2] / "data/verdicts.jsonl").read_text().splitlines()
]
ENDLESS = deal(HARD_DEAL, Rules(cells=0))


# Sending every card home at once loses 1941 and 98714.
@pytest.mark.parametrize("board", [deal(24), deal(1941), deal(98714), deal(198246790, numbering="pysol")])
def test_a_solution_wins_on_the_plain_model(board):
    record = solve(parse_board(str(board)))
    assert record.verdict == "solved"
    assert replays_to_a_win(board, record.moves)


def test_11982_is_lost_unless_runs_move_freely():
    assert solve(deal(11982)).verdict == "unsolvable"
    assert solve(deal(11982, Rules.of("relaxed_freecell"))).verdict == "solved"


@pytest.mark.parametrize("game", sorted({row["game"] for row in VERDICTS}))
def test_no_verdict_contradicts_a_certain_one(game):
    rows, rules = [row for row in VERDICTS if row["game"] == game], Rules.of(game, redeals=0)  # as fc-solve's
    found = [solve(parse_board(row["board"], rules), Limits(max_states=300_000)) for row in rows]
    decided = [
        (record.verdict, row["verdict"])
        for record, row in zip(found, rows, strict=True)
        if not record.outcome.limit
    ]
    assert {ours == theirs for ours, theirs in decided} == {True}
    assert len(decided) >= 0.8 * len(rows) > 0


def test_the_first_32000_deals_hold_one_loss():
    outcomes = Solver(Settings()).solve_deals(range(1, 32001), pause_after=1e9)
    assert {deal: one.verdict for deal, one in enumerate(outcomes, 1) if one.verdict != "solved"} == {
        11982: "unsolvable"
    }


@pytest.mark.parametrize("columns", [1, 2, 13, 20])
@pytest.mark.parametrize("cells", [0, 12])
@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("game", ["freecell", "streets_and_alleys", "simple_simon"])
def test_odd_shapes_are_played(game, decks, columns, cells):
    rules = Rules.of(game, decks=decks, columns=columns, cells=cells)
    settings = Settings(rules=rules, limits=Limits(max_states=5000))
    verdicts = [one.verdict for one in Solver(settings).solve_deals(range(1, 4), pause_after=1e9)]
    assert "failed" not in verdicts
    assert set(verdicts) - {"undecided"}
    if columns == 20 or (columns == 13 and (cells or decks == 1)):  # room to spare
        assert verdicts == ["solved"] * 3
    elif columns == 1 or (columns == 2 and not cells):  # next to none
        assert verdicts == ["unsolvable"] * 3


def test_an_answer_does_not_depend_on_what_was_solved_before():
    settings = Settings(rules=Rules(cells=2), limits=Limits(max_memory=400_000))
    together = Solver(settings).solve_deals(range(1, 60), pause_after=1e9)
    alone = [Solver(settings).solve(deal(number, settings.rules)) for number in range(1, 60)]
    assert [one._replace(seconds=0) for one in together] == [one._replace(seconds=0) for one in alone]
    assert {one.verdict for one in together} == {"solved", "unsolvable", "undecided"}


@pytest.mark.parametrize("states", [1, 10, 5000, 100_000])
def test_the_state_limit_is_exact(states):
    outcome = solve(ENDLESS, Limits(max_states=states)).outcome
    assert outcome[:3] == ("undecided", "states", states)


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        (Limits(max_seconds=0.05), "seconds"),
        (Limits(max_memory=1 << 20), "memory"),
        (Limits(max_memory=1), "memory"),
    ],
)
def test_a_limit_is_named(limits, name):
    assert solve(ENDLESS, limits).outcome[:2] == ("undecided", name)


def test_a_batch_pauses_but_always_solves_one():
    assert len(Solver(Settings()).solve_deals(range(1, 10**9), pause_after=0)) == 1


def test_what_the_poll_raises_ends_the_search_and_leaves_the_solver_fit():
    def poll():
        raise TimeoutError

    solver = Solver(Settings(rules=ENDLESS.rules), poll)
    with pytest.raises(TimeoutError):
        solver.solve(ENDLESS)
    assert solver.solve(deal(164, ENDLESS.rules)).verdict == "solved"


def test_ctrl_c_reaches_a_long_search():
    script = f"""
from fcq.solver import *
from fcq.solver.solving.solver import Solver
rules = Rules(cells=0)
Solver(Settings(rules=rules), lambda: print(flush=True)).solve(deal({HARD_DEAL}, rules))
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as search:
        search.stdout.readline()
        search.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in search.communicate()[1]


def test_a_board_that_lacks_cards_never_reaches_the_kernel():
    board = deal(1)
    with pytest.raises(BoardError, match="missing"):
        solve(replace(board, columns=[(), *board.columns[1:]]))


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(InputError):
        Limits(max_seconds=limit)


def test_a_call_is_not_affected_by_earlier_calls_or_other_threads():
    def answer(number):
        record = solve(deal(number, Rules(cells=2)), Limits(max_states=30_000))
        return record.verdict, record.outcome.states, record.moves

    numbers = range(1, 60)
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(answer, reversed(numbers)))
    assert list(map(answer, numbers)) == backwards[::-1]
