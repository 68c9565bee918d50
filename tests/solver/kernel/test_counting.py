"""The counting relaxation alone, in the search and in the checker."""

import random
import runpy
from collections import Counter
from pathlib import Path

import pytest
from endgames import RULE_MIXES, SCALE, endgames, name_of, shortest_win
from probing import relaxed_probe

from fcq.solver import Limits, Rules, checker, deal, parse_board, solve
from fcq.solver.packing import pack_board

BARE = runpy.run_path(str(Path(checker.__file__).with_name("checker.py")))
MIXES = [mix for mix in RULE_MIXES if mix.decks == 1 and not mix.is_simon]
GAMES = [
    *(Rules(cells=cells) for cells in (0, 1, 2)),
    *(
        Rules(cells=1, columns=10, sequence_move="unlimited", built_by=by)
        for by in ("suit", "alternate_color")
    ),
    Rules(cells=0, columns=13, built_by="suit"),
    Rules(cells=1, columns=10, empty_filled_by="kings"),
    *map(Rules.of, ("bakers_game", "seahaven_towers", "fan", "streets_and_alleys", "good_measure")),
]


def is_alive(board):
    """In the search's relaxation, and in the checker's, which must agree."""
    probe, _, _ = relaxed_probe(board)
    (alive,) = probe.judged([], True, [probe.start(pack_board(board))])
    rules = BARE["Rules"](board.rules.to_json(), False)
    counting = BARE["Counting"](rules, BARE["Budget"](100, 1 << 30, None))
    columns = [bytes(checker.CARDS[str(card)] for card in column) for column in board.columns]
    assert counting.is_lost([rules.fixed_in(column) for column in columns]) != alive, (
        f"{board.rules}\n{board}"
    )
    return alive


@pytest.mark.parametrize("mix", MIXES, ids=name_of)
def test_what_it_calls_dead_is_lost_in_an_unpruned_search(mix):
    found = Counter()
    for board in endgames(mix, 150, most_cards=18):
        if not is_alive(board):
            found[shortest_win(board, 200)] += 1
    assert found.keys() <= {None, "unknown"}
    assert found[None] >= 5


@pytest.mark.parametrize("rules", GAMES, ids=Rules.in_brief)
def test_every_position_of_a_win_is_alive(rules):
    """Whole deals have what small games lack: many empty columns, and all four kings waiting for one."""
    records = (solve(deal(number, rules), Limits(max_states=2000)) for number in range(1, 20_000))
    wins = (record for record in records if record.verdict == "solved")
    for _, record in zip(range(3 * SCALE), wins, strict=False):
        board = record.board
        for done, move in enumerate(record.moves):
            board = board.play(move)
            assert done < 15 or done % 2 or is_alive(board), f"{rules}\n{board}"
    assert board.is_won()


@pytest.mark.parametrize("rules", GAMES, ids=Rules.in_brief)
def test_the_search_and_the_checker_count_alike_after_careless_play(rules):
    chance, found = random.Random(rules.in_brief()), set()
    records = (solve(deal(number, rules), Limits(max_states=2000)) for number in range(1, 20_000))
    for tried, record in enumerate(record for record in records if record.verdict == "solved"):
        board = record.board
        for move in record.moves[: chance.randrange(10, 40)]:
            board = board.play(move)
        for _ in range(12):
            if moves := list(board.legal_moves()):
                board = board.play(chance.choice(moves))
        found.add(is_alive(board))
        if tried >= 5 * SCALE and len(found) == 2:
            break
    assert found == {True, False}


def test_four_kings_each_get_an_empty_column():
    text = """Foundations: H-7 C-7 D-2 S-3
        : KH QC
        : TS 9H
        : 4S 3D 8C JH
        : KD QS JD TC 9D 8S 7D 6S
        : 5D
        : KC QD JC TD 9S 8H 7S 6D 5S 4D
        : KS QH JS
        : TH 9C 8D"""
    assert is_alive(parse_board(text, Rules(cells=0)))


def test_it_proves_most_losses_with_no_cells():
    assert sum(not is_alive(deal(number, Rules(cells=0))) for number in range(1, 101)) >= 95
