"""Automatic moves, against a simulation of Microsoft's program that shares nothing with fcq."""

import json
import re
from pathlib import Path

import pytest
from careless import lost_positions, taking_back

from fcq.solver import Limits, Rules, deal, hint, parse_board, solve, verify
from fcq.solver.model.games import GAMES

CASES = Path(__file__).parents[2] / "data/cases"


class Microsoft:
    """With no count, a move to an empty column takes the longest run that has room."""

    def __init__(self, board):
        self.places = {str(number): [*map(tuple, cards)] for number, cards in enumerate(board.columns, 1)}
        self.places |= {letter: [] for letter in "abcd"}
        self.home = dict.fromkeys("HCDS", 0)

    @staticmethod
    def fits(card, onto):
        return card[0] + 1 == onto[0] and (card[1] in "HD") != (onto[1] in "HD")

    def move(self, code):
        source, target, count = re.fullmatch(r"(.)(.)(?:v(.))?", code).groups()
        cards = self.places[source]
        if target == "h":
            self.send_home(cards)
        elif target.isalpha():
            assert not self.places[target]
            self.places[target].append(cards.pop())
        else:
            empty = [name for name, held in self.places.items() if not held and name != target]
            room = (1 + sum(map(str.isalpha, empty))) << sum(map(str.isdigit, empty))
            run = 1
            while run < min(room, len(cards)) and self.fits(cards[-run], cards[-run - 1]):
                run += 1
            onto = self.places[target]
            size = onto[-1][0] - cards[-1][0] if onto else int(count, 16) if count else run
            assert 1 <= size <= run and (not onto or self.fits(cards[-size], onto[-1]))
            onto += cards[-size:]
            del cards[-size:]
        while going := [held for held in self.places.values() if held and self.goes(*held[-1])]:
            self.send_home(going[0])

    def goes(self, rank, suit):
        others = [self.home[other] for other in ("CS" if suit in "HD" else "HD")]
        return self.home[suit] == rank - 1 and (rank <= 2 or min(others) >= rank - 1)

    def send_home(self, cards):
        rank, suit = cards.pop()
        assert self.home[suit] == rank - 1
        self.home[suit] = rank

    @property
    def is_won(self):
        return not any(self.places.values())


def test_the_notation_of_a_thousand_deals_verifies_and_wins_in_such_a_program(fcq):
    printed = fcq("solve", "--deals", "1-1000", "--auto-play", "--notation").stdout.split("\n\n")[:1000]
    written = 0
    for number, solution in enumerate(printed, 1):
        program, codes = Microsoft(deal(number)), solution.partition(")\n")[2].split()
        for code in codes:
            program.move(code)
        assert program.is_won, number
        replay = verify(deal(number), solution, auto_play=number > 30 or None)
        assert replay.wins and replay.auto_play, number
        written += len(codes)
    assert 40_000 < written < 60_000


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["", "--notation", "--positions", "--format jsonl"])
def test_every_form_of_every_game_verifies(fcq, game, form):
    rules, limits = Rules.of(game), Limits(max_states=3000)
    number = next(number for number in range(1, 9000) if solve(deal(number, rules), limits).moves)
    printed = fcq("solve", "--deals", number, "-g", game, "--auto-play", *form.split()).stdout
    for is_forced in (None, True):
        replay = verify(deal(number, rules), printed, auto_play=is_forced)
        assert replay.wins
    assert any(move.auto for move in replay.moves) != (
        rules.is_simon or rules.laps or rules.redeals == "unlimited"
    )


def test_a_record_lists_every_move_and_marks_the_automatic_ones(fcq):
    record = json.loads(fcq("solve", "--deals", 24, "--auto-play", "--format", "jsonl").stdout)
    automatic = [move for move in record["moves"] if "auto" in move]
    assert automatic and all(move["auto"] is True and move["to"] == "foundation" for move in automatic)
    assert sum(move["to"] == "foundation" for move in record["moves"]) == 52
    assert "auto" not in fcq("solve", "--deals", 24, "--format", "jsonl").stdout
    assert "replayed to a win" in fcq("certify", "-", stdin=json.dumps(record)).stdout


def test_a_catalogues_solution_is_a_win_and_verify_says_how_it_read_it(fcq):
    said = fcq("verify", CASES / "automoves-verify.board", CASES / "automoves-verify.txt").stdout
    assert said.startswith("A win in 49 moves, and 27 automatic ones.\nThe moves were read as a player's own")


def test_a_players_game_is_read_with_its_automatic_moves(fcq):
    advice = json.loads(
        fcq("hint", "--deal", 40205, "--played", CASES / "automoves-hint.txt", "--format", "json").stdout
    )
    assert (advice["verdict"], advice["auto_play"]) == ("solved", True)
    assert advice["board"].startswith(
        "Foundations: H-5 C-A D-3 S-2\nFreecells: 4C 9S 6C -\n: KS QH JC TD 9C\n"
    )


def test_where_both_readings_are_legal_the_literal_one_wins_unless_only_the_other_does():
    assert not verify(deal(24), "7a").auto_play
    assert verify(deal(24), "7a", auto_play=True).board.foundations == (0, 0, 0, 1)
    ending = parse_board("Foundations: H-J C-K D-K S-K\n: QH KH\n")
    assert verify(ending, "1a").wins and verify(ending, "1a 1h ah").wins


def test_a_slip_is_named_in_the_reading_that_gets_further():
    board = parse_board((CASES / "automoves-verify.board").read_text())
    replay = verify(board, (CASES / "automoves-verify.txt").read_text().replace("64", "6a"))
    assert replay.auto_play and replay.fault.startswith("move 32 ")


def test_hints_leave_out_the_automatic_moves_and_end_in_a_win():
    played, limits = [], Limits(max_states=10_000)
    while (advice := hint(deal(24), limits, played=played, auto_play=True)).move:
        played.append(advice.move)
        assert len(played) < 70
    assert advice.board.is_won() and advice.played.written_moves == played


def test_the_move_that_lost_a_game_is_counted_among_the_players_own():
    replay = verify(deal(24), "7a", auto_play=True)
    assert len(replay.moves) > 1
    board, played = replay.board, replay.written_moves
    while solve(board).verdict == "solved":
        played.append(next(board.legal_moves()))
        board = verify(deal(24), played, auto_play=True).board
        assert len(played) < 30
    assert hint(deal(24), played=played, auto_play=True).turning_point == (len(played) - 1, len(played))


def test_a_card_taken_back_stays_out_until_the_next_move():
    board = parse_board("Foundations: H-Q C-K D-K S-Q\n: KH\n: KS\n", Rules(take_back=True))
    assert [str(move.card) for move in verify(board, "h2=QH", auto_play=True).moves] == ["QH"]
    assert verify(board, "h2=QH 1a", auto_play=True).wins


def test_wins_that_take_cards_back_are_played_so_or_say_that_they_cannot_be():
    played_so = 0
    for board in map(taking_back, lost_positions(Rules(cells=2), range(1, 120))):
        record = solve(board, Limits(max_states=10_000), auto_play=True)
        if record.moves:
            assert verify(board, record.moves).wins
            if record.to_json()["auto_play"]:
                assert verify(board, [move for move in record.moves if not move.auto], auto_play=True).wins
                played_so += 1
    assert played_so >= 5
