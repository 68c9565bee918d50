"""How the searches share a board's limits, and the wins that they find."""

import pytest
from endgames import replays_to_a_win
from positions import HARD_DEAL

from fcq.solver import Limits, Rules, deal, solve
from fcq.solver.kernel.engine import Engine
from fcq.solver.packing import pack_board, unpack_moves
from fcq.solver.weights.plans import plan_name_for, plan_of

NO_CELLS = Rules(cells=0)
# fc-solve won these only after 15 million iterations or more (Fish, freecell-pro-0fc-deals).
HARD_WINS = (2460151989, 2461171119, 2461294066, 2461445325, 2461798589, 4464243072)


def outcome_of(board, limits=None, poll=None, **changes):
    plan = plan_of(plan_name_for(board.rules))._replace(**changes)
    return Engine(board.rules, limits or Limits(), plan, poll=poll).solve(pack_board(board))


@pytest.mark.parametrize("changes", [{}, {"quick_states": 0, "blind_share": 0}], ids=["all", "layers"])
@pytest.mark.parametrize("number", HARD_WINS)
def test_a_hard_win_is_found_and_is_one_that_a_person_could_follow(number, changes):
    board = deal(number, NO_CELLS)
    outcome = outcome_of(board, Limits(max_states=2_000_000), **changes)
    assert replays_to_a_win(board, unpack_moves(board, outcome.packed_moves))
    assert outcome.length <= 300


def test_a_long_win_is_shortened_and_is_still_a_win_if_the_limit_forbids_that():
    board, only_layers = deal(HARD_WINS[1], NO_CELLS), {"quick_states": 0, "blind_share": 0}
    untouched = outcome_of(board, **only_layers, long_win=10**6)
    assert outcome_of(board, **only_layers, long_win=1).length < untouched.length
    cut_short = outcome_of(board, Limits(max_states=untouched.states), **only_layers, long_win=1)
    assert (cut_short.verdict, cut_short.packed_moves) == ("solved", untouched.packed_moves)


@pytest.mark.parametrize("game", ["streets_and_alleys", "good_measure", "die_schlange", "freecell"])
def test_a_blind_search_that_runs_out_proves_nothing(game):
    rules = Rules.of(game, cells=2 if game == "freecell" else None)
    limits, verdicts = Limits(max_states=30_000), set()
    for board in (deal(number, rules) for number in range(1, 13)):
        mostly_blind = outcome_of(board, limits, quick_states=0, first_turn=1, blind_share=5000)
        verdicts.add((mostly_blind.verdict, outcome_of(board, limits, blind_share=0).verdict))
    assert ("solved", "solved") in verdicts
    assert verdicts.isdisjoint({("unsolvable", "solved"), ("solved", "unsolvable")})


def test_layers_that_outgrow_the_memory_leave_the_real_search_its_turn():
    board, changes = deal(372), {"quick_states": 0, "blind_share": 0}
    alone = outcome_of(board, **changes, first_turn=0)
    assert outcome_of(board, **changes).states > 2 * alone.states
    outcome = outcome_of(board, Limits(max_memory=31 * alone.states), **changes)
    assert (outcome.verdict, outcome.packed_moves) == ("solved", alone.packed_moves)
    assert outcome.states > alone.states


@pytest.mark.parametrize("states", [1500, 2500, 70_000, 400_000])
def test_the_limit_counts_the_states_of_every_search(states):
    outcome = solve(deal(HARD_DEAL, NO_CELLS), Limits(max_states=states)).outcome
    assert (outcome.verdict, outcome.limit, outcome.states) == ("undecided", "states", states)


def test_a_limit_that_is_not_reached_changes_nothing():
    board = deal(HARD_WINS[1], NO_CELLS)
    free = outcome_of(board)
    assert outcome_of(board, Limits(max_states=free.states))._replace(seconds=0) == free._replace(seconds=0)
