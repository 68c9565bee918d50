"""The checker agrees with the plain rules, whatever a proof advises, compiled or not."""

import ast
import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from endgames import RULE_MIXES, SCALE, SOME_MIXES, endgames, name_of, shortest_win

from fcq.solver import Limits, Rules, checker, deal, parse_board, solve
from fcq.solver.model import rules as model_rules

SOURCE = Path(checker.__file__).with_name("checker.py")
BARE = runpy.run_path(str(SOURCE))
NAMES = list(checker.CARDS)
MALFORMED = [
    None,
    7,
    "real",
    [],
    {},
    {"layers": 3},
    {"layers": [["ZZ"]]},
    {"layers": [[[]]], "search": "real"},
]


def record_of(board, proof=None):
    rules = board.rules
    fields = {"game": rules.game, "rules": rules.to_json(), "board": str(board), "proof": proof}
    return {"verdict": "unsolvable"} | fields


def status_of(board, proof=None, **limits):
    return checker.check(checker.read_claim(record_of(board, proof)), **limits).status


def any_proof(chance):
    """Its layers need not be nested, nor pin both of a pair."""
    if chance.random() < 0.1:
        return chance.choice(MALFORMED)
    layers = [chance.sample(NAMES, chance.choice([0, 5, 20, 45])) for _ in range(chance.randint(0, 3))]
    return {"search": chance.choice(["real", "relaxation"]), "layers": layers}


def run_bare(*arguments, stdin=None):
    """With no site-packages, so with no fcq."""
    command = [sys.executable, "-I", "-S", SOURCE, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize("mix", RULE_MIXES, ids=name_of)
def test_it_agrees_with_an_unpruned_search_under_any_proof(mix):
    chance, seen = random.Random(name_of(mix)), set()
    for tried, board in enumerate(endgames(mix, 400)):
        if tried >= 12 * SCALE and len(seen) == 2:
            break
        if (length := shortest_win(board, 300)) != "unknown":
            expected = "confirmed" if length is None else "refuted"
            seen.add(expected)
            for proof in (None, *(any_proof(chance) for _ in range(4))):
                assert status_of(board, proof) == expected, f"{board.rules}\n{board}{proof}"
    assert seen == {"confirmed", "refuted"}


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_it_agrees_with_the_search_on_larger_endgames(mix):
    """A win here has been replayed, so this needs no trust in the search."""
    chance, decided = random.Random(name_of(mix)), 0
    for board in endgames(mix, 40, most_cards=28):
        verdict = solve(board, Limits(max_states=10_000)).verdict
        status = status_of(board, any_proof(chance), max_memory=2_000_000)
        if verdict != "undecided" and status != "memory":
            assert (status == "confirmed") == (verdict == "unsolvable"), f"{board.rules}\n{board}"
            decided += 1
    assert decided >= 20


@pytest.mark.parametrize("mix", SOME_MIXES, ids=name_of)
def test_plain_moves_are_legal_and_reach_what_legal_moves_do(mix):
    for board in endgames(mix, 15, most_cards=20):
        rules = BARE["Rules"](board.rules.to_json(), board.rules.is_simon)
        rules.is_safe = lambda *_: False
        game = BARE["Game"](rules, checker.ALL_CARDS, BARE["Budget"](100, 1 << 30, None))

        def position_of(board, game=game):
            return game.position(checker.read_board(str(board), board.rules.to_json()))

        start = position_of(board)
        missing = {position_of(board.play(move)).number for move in board.legal_moves()} | {start.number}
        assert set(map(start.number_after, game.moves(start))) <= missing
        reached, queue = {start.number}, [start]
        for position in queue:
            if missing <= reached:
                break
            for move in game.moves(position):
                if (number := position.number_after(move)) not in reached:
                    reached.add(number)
                    queue.append(position.after(move, number))
        assert missing <= reached, f"{board.rules}\n{board}"


def test_a_position_is_known_by_its_piles_whatever_their_order():
    game = BARE["Game"](
        BARE["Rules"](Rules().to_json(), False), checker.ALL_CARDS, BARE["Budget"](1, 1 << 30, None)
    )
    starts = [checker.read_board(str(deal(number)), Rules().to_json()) for number in range(1, 100)]
    numbers = [game.position(start).number for start in starts]
    assert numbers == [game.position(reversed(start)).number for start in starts]
    primes = sorted({pile.prime for known in game.piles for pile in known.values()})
    assert len(primes) == 2 + 8 * 99 and len(set(numbers)) == 99
    assert all(prime % other for at, prime in enumerate(primes) for other in primes[:at])


def test_a_safe_card_is_not_forced_home_while_it_may_be_its_twin():
    rules = Rules(columns=3, cells=0, empty_filled_by="none")
    board = parse_board("Foundations: H-J C-J D-T S-K\n: JD QC QH\n: KH KD KC QD\n:\n", rules)
    assert shortest_win(board) and status_of(board) == "refuted"


def test_with_two_decks_a_card_is_safe_only_if_both_foundations_are_ready():
    rules = Rules.of("die_schlange", cells=0, columns=2)
    board = parse_board("Foundations: H-Q C-Q D-K S-K H-J C-K D-K S-K\n: KH\n: KC QH KH\n", rules)
    assert shortest_win(board) and status_of(board) == "refuted"


@pytest.mark.parametrize("mix", RULE_MIXES[::5], ids=name_of)
def test_compiled_and_bare_search_alike(mix):
    for board in endgames(mix, 10, most_cards=13):
        record = record_of(board)
        assert checker.check(checker.read_claim(record)) == BARE["check"](BARE["read_claim"](record))


@pytest.mark.parametrize("number", [1, 24, 617, 1941])
def test_a_whole_deal_that_can_be_won_is_refuted(number):
    assert status_of(deal(number), {"search": "relaxation", "layers": [[]]}) == "refuted"


def test_limits_stop_a_check_and_a_long_one_polls():
    board, polls = deal(384243, Rules(cells=2)), []
    assert status_of(board, max_memory=1 << 20) == "memory"
    assert status_of(board, max_seconds=1, poll=lambda: polls.append(1)) == "seconds"
    assert polls


def test_it_needs_only_the_standard_library():
    text = SOURCE.read_text()
    nodes = list(ast.walk(ast.parse(text)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names
    assert Path(checker.__file__) != SOURCE, "the installed checker is compiled"


def test_it_knows_every_rule_of_fcq():
    assert checker.RULES.keys() == Rules().to_json().keys()
    assert (checker.RULES["columns"][-1], checker.RULES["cells"][-1]) == (
        model_rules.MAX_COLUMNS,
        model_rules.MAX_CELLS,
    )


def test_bare_python_confirms_refutes_and_stops(tmp_path):
    lost, won = (solve(deal(number, Rules(cells=cells))).to_json() for number, cells in ((1, 0), (24, 12)))
    path = tmp_path / "records.jsonl"
    path.write_text(f"\ufeff{json.dumps(won)}\r\n\r\n{json.dumps(lost)}", "utf-8")
    confirmed = run_bare(path)
    assert confirmed.returncode == 0
    assert "Line 3: confirmed" in confirmed.stdout and "judges the boards" in confirmed.stdout
    assert run_bare("-", stdin=json.dumps(won | {"verdict": "unsolvable"})).returncode == 1
    assert run_bare("-", "--max-memory", "1MiB", stdin=json.dumps(record_of(deal(11982)))).returncode == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"board": None}, "needs a `game`"),
        ({"board": "AS"}, "standard form"),
        ({"board": str(deal(1)).replace("JD", "JH")}, "lacks a card"),
        ({"board": str(deal(1)).replace("H-0", "C-0")}, "lacks a card, a foundation"),
        ({"rules": Rules(columns=7).to_json()}, "other columns"),
        ({"rules": Rules().to_json() | {"jokers": 2}}, "'jokers'"),
        ({"rules": Rules().to_json() | {"cells": True}}, "'cells'"),
        ({"verdict": "Unsolvable"}, "`verdict`"),
    ],
)
def test_a_bad_record_is_refused_before_any_is_checked(change, message):
    good = record_of(deal(1, Rules(cells=0)))
    result = run_bare("-", stdin=f"{json.dumps(good)}\n{json.dumps(record_of(deal(1)) | change)}\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: line 2: ") and message in result.stderr


@pytest.mark.parametrize("text", ["", "\n", "{", "[1]", '{"total": 3}', "[" * 100_000])
def test_what_is_no_record_is_refused(text):
    result = run_bare("-", stdin=text)
    assert result.returncode == 2 and "no record" in result.stderr


def test_with_taking_back_a_win_is_found_without_unwinding_the_foundations():
    rules = Rules.of("streets_and_alleys", take_back=True)
    board = parse_board(
        """Foundations: H-5 C-2 D-2 S-4
        Freecells:
        : TH TS 7C 8C 3D KC QH JD TC 9D 8H 7H 6H 5S 4D
        : QC 5D KS
        : JS
        : KD 6S KH QS JH
        : 5C QD 3C 4C 9S 8D
        : JC
        : 9H 8S 7S 6C
        : TD 9C 6D 7D""",
        rules,
    )
    assert (
        checker.check(checker.read_claim(record_of(board, solve(board).to_json()["proof"]))).positions
        < 20_000
    )
