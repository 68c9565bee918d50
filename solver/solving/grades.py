"""How hard a winnable board is for a player, judged by how often simple play wins it.

The habits here are fixed rather than tuned, so that a better search changes no grade.
"""

from collections import Counter
from functools import lru_cache

from fcq.solver.kernel.families import Part, classes_for
from fcq.solver.model.games import FREECELL_FAMILY, SIMON_FAMILY
from fcq.solver.model.outcome import GRADES
from fcq.solver.model.rules import Rules

TRIES = 100
NOISE = 150
# What the player dislikes, by the names of the search's weights. Every other weight is 0.
FREECELL_HABITS = Counter(
    segment=200,  # a card that lies out of sequence
    card=60,  # a card of a run that covers others
    over_next=50,  # a card over one that the foundations want next
    in_cell=350,
    no_column=300,  # having no empty column
    column_rank=20,  # a low card at the bottom of a column
    splits=200,
    lifts=300,
    frees_next=-250,  # a move that uncovers a card for the foundations,
    frees_mobile=-250,  # one that can move on,
    frees_for_cell=-250,  # or one that takes a card from a cell
)
SIMON_HABITS = Counter(
    segment=250, seam=200, breaks_suit=100, in_cell=300, no_column=300, one_column=100, frees_mobile=-100
)
PILE_HABITS = Counter(
    card=150, out_of_sequence=200, over_own_suit=100, over_next=50, in_cell=200, no_column=300, redeal=300
)
HABITS = {FREECELL_FAMILY: FREECELL_HABITS, SIMON_FAMILY: SIMON_HABITS}


def grade(board: bytes, rules: Rules) -> tuple[str, float]:
    """The grade of a packed board that can be won, and the share of simple tries that win it."""
    wins: int = _player(rules).wins(board, TRIES, TRIES)
    return _grade_for(wins), wins / TRIES


def has_grade(board: bytes, rules: Rules, name: str) -> bool:
    """Quicker than `grade`, because the tries stop once the board has proved too easy."""
    too_many = min((least for least in GRADES.values() if least > GRADES[name]), default=GRADES[name])
    return _grade_for(_player(rules).wins(board, TRIES, too_many)) == name


def _grade_for(wins: int) -> str:
    return next(name for name, least in GRADES.items() if wins >= least)


@lru_cache(maxsize=16)
def _player(rules: Rules) -> Part:
    habits = PILE_HABITS if rules.special_rules else HABITS[rules.family]
    return classes_for(rules.one_way()).simple_player(habits, NOISE)
