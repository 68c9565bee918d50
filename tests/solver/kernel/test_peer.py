import pytest
from programs import real_fc_solve

from fcq.solver import Limits, Rules, deal, solve
from fcq.solver.model.games import GAMES

# fc-solve has no complete search for Simple Simon, and Debian's build stops at ten columns.
GAMES_WITH_AN_ORACLE = [
    Rules.of(game)
    for game in GAMES
    if (rules := Rules.of(game)).columns <= 10 and rules.decks == 1 and not rules.is_simon
]


@pytest.mark.parametrize(
    "rules", [*GAMES_WITH_AN_ORACLE, *(Rules(cells=cells) for cells in range(3))], ids=str
)
def test_verdicts_agree_with_fc_solve(rules):
    moves = "01ABCDE" if rules.sequence_move == "limited" else "0123456789ABCDE"
    flags = (
        f"-g {rules.game} --freecells-num {rules.cells} -sel -mi 5000 -m --method a-star -to {moves} -sp r:tf"
    )
    compared = 0
    for board in (deal(number, rules) for number in range(1, 16)):
        output = real_fc_solve(board, *flags.split())
        verdict = solve(board, Limits(max_states=200_000)).verdict
        if "Iterations count exceeded" not in output and verdict != "undecided":
            assert verdict == ("solved" if "is solveable" in output else "unsolvable"), str(board)
            compared += 1
    assert compared
