import pytest
from programs import real_fc_solve

from fcq.solver import Limits, Rules, deal, solve
from fcq.solver.model.games import GAMES
from fcq.solver.model.rules import FIRST_RULES, RULES

# fc-solve has no complete search for Simple Simon, and Debian's build stops at ten columns.
GAMES_WITH_AN_ORACLE = [
    rules
    for rules in map(Rules.of, GAMES)
    if rules.game != "super_challenge_freecell"  # Forecell's rules, with deals that fc-solve takes long over
    if rules.columns <= 10
    and rules.decks == rules.base_rank == 1
    and not (rules.is_simon or rules.special_rules)
]


@pytest.mark.parametrize(
    "rules", [*GAMES_WITH_AN_ORACLE, *(Rules(cells=cells) for cells in range(3))], ids=Rules.in_brief
)
def test_verdicts_agree_with_fc_solve(rules):
    moves = "01ABCDE" if rules.sequence_move == "limited" else "0123456789ABCDE"
    game = " ".join(f"{RULES[name].flag} {getattr(rules, name)}" for name in FIRST_RULES)
    flags = f"{game} -sel -mi 5000 -m --method a-star -to {moves} -sp r:tf"
    compared = 0
    for board in (deal(number, rules) for number in range(1, 16)):
        output = real_fc_solve(board, *flags.split())
        verdict = solve(board, Limits(max_states=200_000)).verdict
        if "Iterations count exceeded" not in output and verdict != "undecided":
            assert verdict == ("solved" if "is solveable" in output else "unsolvable"), str(board)
            compared += 1
    assert compared
