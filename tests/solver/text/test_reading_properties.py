"""Any position, written in any way, reads back the same or is refused: it never becomes another board."""

import random
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import position
from reading import read_board

from fcq.solver import parse_board
from fcq.solver.deals import deal
from fcq.solver.model.cards import RANKS
from fcq.solver.model.errors import BoardError
from fcq.solver.model.games import GAMES
from fcq.solver.model.rules import Rules

SYMBOLS = dict(zip("HCDS", "♥♣♦♠", strict=True))
SPELLINGS = [
    str,
    lambda card: str(card).lower(),
    lambda card: str(card).replace("T", "10").replace("A", "1"),
    lambda card: str(card).replace("T", "0"),
    lambda card: f"{card.rank}{card.suit}",
    lambda card: f"{card.suit}{card.rank}",
    lambda card: str(card)[::-1],
    lambda card: RANKS[card.rank - 1] + SYMBOLS[card.suit],
    lambda card: f"{card.rank}{SYMBOLS[card.suit]}\ufe0f",
    lambda card: f"{SYMBOLS[card.suit]} {RANKS[card.rank - 1]}",
]
SEPARATORS = [" ", "  ", "\t", ",", ", ", ";", "\u00a0", "\u3000", " | "]
LABELS = [": ", "C{}: ", "Column {}: ", "{}. ", "cascade: ", "#{} ", "Col {} ", ""]


def as_columns(board, spell, rng):
    label, separator = rng.choice(LABELS), rng.choice(SEPARATORS)
    return [label.format(n) + separator.join(map(spell, column)) for n, column in enumerate(board.columns, 1)]


def as_rows(board, spell, rng):
    rows = [[card and spell(card) for card in row] for row in zip_longest(*board.columns)]
    write = rng.choice(
        [
            lambda row: " ".join(word or "-" for word in row),
            lambda row: " ".join(word or "  " for word in row).rstrip(),
            lambda row: ",".join(word or "" for word in row),
            lambda row: "\t".join(word or "" for word in row).rstrip(),
            lambda row: "".join((word or "").replace("\ufe0f", "").ljust(5) for word in row).rstrip(),
            lambda row: "".join((word or "").replace("\ufe0f", "").rjust(5) for word in row).rstrip(),
        ]
    )
    return list(map(write, rows))


def write(board, shape, rng):
    spell = rng.choice(SPELLINGS)
    headers = [
        str(board).splitlines()[0].replace("Foundations", rng.choice(["Foundations", "Founds", "home"])),
        rng.choice(["FC: ", "Free cells: "]) + " ".join(spell(card) if card else "-" for card in board.cells),
    ]
    tableau = shape(board, spell, rng)
    lines = rng.choice([headers + tableau, headers[::-1] + tableau, tableau + headers])
    lines = (
        rng.choice([[], ["My hardest game"], ["# from my tablet"]]) + lines + rng.choice([[], ["Good luck!"]])
    )
    newline = rng.choice(["\n", "\r\n"])
    return "".join(line + newline for line in lines).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("shape", [as_columns, as_rows])
@pytest.mark.parametrize("game", GAMES)
def test_any_position_reads_back_the_same(game, shape):
    rules, rng = Rules.of(game), random.Random(game)
    for _ in range(30):
        board = position(rules, rng)
        data = write(board, shape, rng)
        try:
            read = parse_board(data, rules)
        except BoardError as error:
            assert "layout" in str(error), data
            read = parse_board(data, rules, "rows" if shape is as_rows else "columns")
        if shape is as_rows and {len(column) for column in board.columns} == {rules.columns}:
            read = parse_board(data, rules, "rows")  # a bare square is fc-solve's form
        assert read == board, data


def test_rows_with_careless_gaps_are_never_quietly_taken_for_columns():
    rng = random.Random(1)
    for _ in range(150):
        board = position(Rules(), rng)
        rows = [
            " ".join(str(card) if card else " " * rng.randint(0, 4) for card in row)
            for row in zip_longest(*board.columns)
        ]
        with suppress(BoardError):
            read, _ = read_board("\n".join([*str(board).splitlines()[:2], *rows]))
            assert sorted(read.columns) == sorted(board.columns), rows


@pytest.mark.parametrize("game", GAMES)
def test_a_slip_in_one_card_is_refused(game):
    rules, rng = Rules.of(game), random.Random(game)
    for _ in range(20):
        board = position(rules, rng)
        home, rest = str(board).split("\n", 1)
        card = str(rng.choice([card for column in board.columns for card in column]))
        slip = rng.choice(["", card[0], card[0] + "X", f"{card} {card}", "QC" if card == "QS" else "QS"])
        with pytest.raises(BoardError):
            parse_board(home + "\n" + rest.replace(card, slip, 1), rules)


SCRAPS = [
    *'\n\n\n \t:,-#[]{}"|',
    "FC:",
    "Founds:",
    "H-K C-K D-K S-Q",
    "KS",
    "row:",
    "1.",
    " --  --",
    "---",
    "\ud800",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([Rules(), Rules(columns=1), Rules.of("simple_simon"), Rules.of("der_katz")]),
    st.lists(st.tuples(st.integers(0, 400), st.sampled_from(SCRAPS) | st.text(max_size=5)), max_size=12),
    st.booleans(),
    st.sampled_from([None, "rows", "columns"]),
)
def test_any_text_is_a_whole_board_or_a_board_error(rules, edits, from_a_board, layout):
    text = str(deal(1, rules)).replace("\n: ", "\n") if from_a_board else ""
    for at, scrap in edits:
        text = text[:at] + scrap + text[at:]
    with suppress(BoardError):
        assert parse_board(text, rules, layout).miscounted() == ([], [])
