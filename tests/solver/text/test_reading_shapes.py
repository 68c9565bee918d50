"""Games as people copy them down: the board that was meant, or a refusal whose advice leads to it."""

import json
import random
import re
from dataclasses import replace
from itertools import product, zip_longest

import pytest
from reading import read_board

from fcq.solver import BoardError, Rules, deal
from fcq.solver.model.moves import FOUNDATION

GAMES = {
    **{game: Rules.of(game) for game in ("freecell", "eight_off", "seahaven", "forecell", "bakers_dozen")},
    **{game: Rules.of(game) for game in ("beleaguered_castle", "simple_simon", "fan")},
    "six columns": Rules(columns=6),
    "nine columns": Rules(columns=9),
    "two decks": Rules(decks=2, columns=10, cells=6),
}
LINE_FORMS = {
    "plain": lambda n, words: " ".join(word or "  " for word in words).rstrip(),
    "marked": lambda n, words: " ".join(word or "-" for word in words),
    "indented": lambda n, words: "".join(f"{word or '':>3} " for word in words),
    "colons": lambda n, words: ": " + " ".join(word or "  " for word in words).rstrip(),
    "colons, marked": lambda n, words: ": " + " ".join(word or "-" for word in words),
    "numbered": lambda n, words: f"{n:2}. " + " ".join(word or "  " for word in words).rstrip(),
    "commas": lambda n, words: ",".join(word or "" for word in words),
    "brackets": lambda n, words: "[" + ", ".join(word or "-" for word in words) + "]",
}


def played(rules, rng):
    """A new deal, or the position after some legal moves."""
    board = deal(rng.randrange(1, 10**6), rules)
    for _ in range(rng.choice([0, 0, 1, 2, 4, 12])):
        if moves := list(board.legal_moves()):
            board = board.play(rng.choice([move for move in moves if move.target == FOUNDATION] or moves))
    return board


def tableau(board, layout, form, rng):
    cards = zip_longest(*board.columns) if layout == "rows" else board.columns
    lines = [[card and str(card) for card in line] for line in cards]
    if rng.random() < 0.5:
        lines = [line[: max((at + 1 for at, word in enumerate(line) if word), default=0)] for line in lines]
    if form == "json":
        return json.dumps(lines, indent=rng.choice([None, 1])).splitlines()
    return [LINE_FORMS[form](n, words) for n, words in enumerate(lines, 1)]


def headers(board, rng):
    home, cells = str(board).splitlines()[:2]
    needed = [home] * any(board.foundations) + [cells] * any(board.cells)
    return rng.choice([[home, cells], needed])


def same_game(one, other):
    """Whether they differ at most in which places are the empty ones."""
    return all(
        list(filter(None, getattr(one, part))) == list(filter(None, getattr(other, part)))
        for part in ("columns", "cells")
    ) and (one.rules, one.foundations) == (other.rules, other.foundations)


@pytest.mark.parametrize("layout", ["columns", "rows"])
@pytest.mark.parametrize("game", GAMES)
def test_a_position_is_read_or_the_advice_leads_to_it(game, layout):
    rules, rng = GAMES[game], random.Random(game + layout)
    for board in (played(rules, rng) for _ in range(12)):
        for form in (*LINE_FORMS, "json"):
            lines = [*headers(board, rng), *tableau(board, layout, form, rng)]
            text = rng.choice(["", "\n", "My game\n"]) + "\n".join(lines) + rng.choice(["", "\n", "\n\n"])
            try:
                read, _ = read_board(text, rules)
            except BoardError as error:
                assert re.search(f"layout={layout!r}|':'", str(error)), text
                if f"layout={layout!r}" in str(error):
                    read, _ = read_board(text, rules, layout)
                else:
                    assert layout == "columns", text
                    marked = [": " + " ".join(map(str, column)) for column in board.columns]
                    read, _ = read_board("\n".join([*headers(board, rng), *marked]), rules)
            # Rows with colons, as many as the game has columns, are letter for letter fcq's own form.
            is_standard = form.startswith("colons") and len(lines) == 2 + rules.columns
            assert same_game(read, board) or (is_standard and layout == "rows"), text


@pytest.mark.parametrize("layout", ["columns", "rows"])
@pytest.mark.parametrize("game", GAMES)
def test_a_new_deal_needs_no_advice_in_any_form(game, layout):
    rules, rng = GAMES[game], random.Random(game + layout)
    for form in (*LINE_FORMS, "json"):
        board = deal(rng.randrange(1, 10**6), rules)
        for end in ("", "\n", "\n\n", "\n\n\n"):
            text = "\n".join([*headers(board, rng), *tableau(board, layout, form, rng)]) + end
            assert read_board(text, rules)[0] == board, text


@pytest.mark.parametrize("layout", ["columns", "rows"])
@pytest.mark.parametrize("game", GAMES)
def test_a_line_of_cells_or_foundations_with_no_label_is_read_or_named(game, layout):
    rules, rng = GAMES[game], random.Random(game + layout)
    for board in (played(rules, rng) for _ in range(25)):
        piles = [(top, "HCDS"[pile % 4]) for pile, top in enumerate(board.foundations) if top]
        tops = [" A23456789TJQK"[top] + suit for top, suit in piles]
        cells = [str(card) if card else rng.choice(["-", "  "]) for card in board.cells]
        if not all(board.columns) or not (tops or any(board.cells)):
            continue  # in place of an empty column, the line could not be told from a column
        if tops and any(deal(1, rules).cells):
            continue  # an ace that went home could not be told from one that was dealt to a cell
        line, lines = " ".join(cells + tops), tableau(board, layout, rng.choice(list(LINE_FORMS)), rng)
        below = [*lines, "", line] if layout == "rows" else [*lines, line]  # or else it is one more row
        for written, number in (([line, *lines], 1), ([line, "", *lines], 1), (below, len(below))):
            try:
                assert same_game(read_board("\n".join(written), rules)[0], board), written
            except BoardError as error:
                assert re.search(rf"line {number}\b.* may be the foundations or the cells", str(error)), (
                    written
                )


@pytest.mark.parametrize(("width", "layout"), list(product([4, 5, 6, 7, 9, 10, 12, 13], ["columns", "rows"])))
def test_a_deal_of_another_width_is_refused_and_its_width_is_offered(width, layout):
    rng, board = random.Random(width), deal(width, Rules(columns=width))
    for form in (*LINE_FORMS, "json"):
        for end in ("", "\n", "\n\n", "\n" * 4):
            text = (
                "\n".join(
                    [*headers(board, rng)[: 1 if width == 7 else 2], *tableau(board, layout, form, rng)]
                )
                + end
            )
            with pytest.raises(BoardError, match="give columns") as refusal:
                read_board(text)
            assert f"columns={width}," in str(refusal.value), text
            assert read_board(text, replace(Rules(), columns=width))[0] == board, text
