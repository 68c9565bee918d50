import pytest

from fcq.solver import Card, IllegalMoveError, Move, Place, Rules, RulesError, deal, parse_board

MIDGAME = """Foundations: H-0 C-7 D-5 S-3
Freecells: - 4H - KS
: 8H QD JD 8C 7D 6S 5H 4S 3H
: KD QS JH TC 9D 8S 7H
:
: 9C QH 8D
: 5S 2H AH 9H JC TH 9S
: KC
: 6D KH QC TS JS TD
: 7S 6H
"""


def lines_of_play(board, depth):
    return sum(lines_of_play(board.play(move), depth - 1) for move in board.legal_moves()) if depth else 1


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        ("freecell", [35, 1076, 27585]),
        ("bakers_game", [35, 1064, 26584]),
        ("seahaven_towers", [27, 526, 7310]),
        ("streets_and_alleys", [6, 33, 165, 730]),
        ("simple_simon", [7, 59, 553, 5423]),
        ("der_katzenschwanz", [67, 4456]),
    ],
)
def test_move_counts_by_depth(game, counts):
    board = deal(24, Rules.of(game))
    assert [lines_of_play(board, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("card", "count", "source", "target", "reason"),
    [
        (Card(3, "H"), 1, ("column", 1), ("column", 2), "3H does not go on 7H"),
        (Card(3, "H"), 1, ("column", 1), ("cell", 2), "cell 2 already holds 4H"),
        (Card(3, "H"), 1, ("column", 1), ("foundation", 0), "no foundation is ready for 3H"),
        (Card(6, "S"), 4, ("column", 1), ("column", 3), "4 cards and there is room to move 3"),
        (Card(12, "H"), 2, ("column", 4), ("column", 3), "QH 8D is not a run"),
        (Card(4, "S"), 1, ("column", 1), ("cell", 1), "is 3H, not 4S"),
        (Card(3, "H"), 1, ("column", 9), ("cell", 1), "there is no column 9"),
        (Card(7, "C"), 1, ("foundation", 0), ("column", 4), "never give a card back"),
    ],
)
def test_an_illegal_move_says_why(card, count, source, target, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        parse_board(MIDGAME).play(Move(card, count, Place(*source), Place(*target)))


def test_an_empty_column_doubles_the_run_that_can_move():
    move = Move(Card(12, "S"), 6, Place("column", 2), Place("column", 6))
    board = parse_board(MIDGAME.replace("KC", "KX").replace("KH", "KC").replace("KX", "KH"))
    assert len(board.play(move).columns[5]) == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "bakers"}, "did you mean 'bakers_game'"),
        ({"built_by": "alternate_colour"}, "did you mean 'alternate_color'"),
        ({"columns": 21}, "1 to 20 columns"),
        ({"game": "simple_simon", "built_by": "alternate_color"}, "no suit could be put together"),
    ],
)
def test_wrong_rules_are_refused(arguments, message):
    with pytest.raises(RulesError, match=message):
        Rules.of(**arguments)


def test_an_alias_is_its_game():
    assert Rules.of("seahaven") == Rules.of("seahaven_towers")
