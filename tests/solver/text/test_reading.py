"""Particular boards: each is read as the one that was meant, or refused with its cause."""

import json
import re
import subprocess
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path

import pytest
from programs import need
from reading import read_board

from fcq.solver import parse_board
from fcq.solver.deals import deal
from fcq.solver.model.cards import DECK, Card
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.text import MAX_BOARD_BYTES

DATA = Path(__file__).parents[2] / "data"
PLAIN = (DATA / "boards/plain.txt").read_text()
MIDDLE = (DATA / "boards/canonical/M.txt").read_text()
COLUMNS = PLAIN.splitlines()
ROWS = (DATA / "boards/screen-rows.txt").read_text().splitlines()
HOME, CELLS, *MIDDLE_COLUMNS = MIDDLE.splitlines()
SEVEN_COLUMNS = [line[2:] for line in MIDDLE_COLUMNS if line != ":"]
SQUARE = [
    " ".join(PLAIN.split()[a:b])
    for a, b in ((0, 8), (8, 16), (16, 24), (24, 31), (31, 37), (37, 43), (43, 48), (48, 52))
]


def text(*lines):
    return "\n".join(lines) + "\n"


def test_every_deal_in_the_sample_is_read_as_it_is_dealt():
    for sample in map(json.loads, (DATA / "deals.jsonl").read_text().splitlines()):
        rules = Rules.of(sample["game"])
        board, notes = read_board(sample["board"], rules)
        assert board == deal(sample["deal"], rules, sample["numbering"])
        assert bool(notes) == (rules.game in ("penguin", "double_freecell"))  # which are square


@pytest.mark.parametrize(
    "written",
    [
        pytest.param("; ".join(COLUMNS), id="columns on one line"),
        pytest.param("   ".join(COLUMNS), id="columns on one line, spaced"),
        pytest.param(str([column.split() for column in COLUMNS]), id="python list"),
        pytest.param(json.dumps([column.split() for column in COLUMNS], indent=1), id="json list"),
        pytest.param(PLAIN.replace(" ", ""), id="run together"),
        pytest.param(PLAIN.replace("\n", "\n\n"), id="double spaced"),
        pytest.param(PLAIN.replace("\n", "\r"), id="old mac"),
        pytest.param(PLAIN.replace("8D", "**8D**"), id="bold"),
        pytest.param(PLAIN.replace("8D", "<8D>"), id="face down"),
        pytest.param(PLAIN.replace("8D", "\x1b[31m8D\x1b[0m"), id="coloured"),
        pytest.param(PLAIN.replace("8D", "\U0001f0c8").replace("QH", "\U0001f0bd"), id="card pictures"),
        pytest.param(text("```", *COLUMNS, "```"), id="fenced"),
        pytest.param(text(*(f"- {column}" for column in COLUMNS)), id="bullets"),
        pytest.param(text(*(f"Spalte {n}: {column}" for n, column in enumerate(COLUMNS, 1))), id="german"),
        pytest.param(text(*[f"{n}) {column}" for n, column in enumerate(COLUMNS, 1)][::-1]), id="numbered"),
        pytest.param(text("FreeCell #24", "Tableau:", *COLUMNS), id="titles"),
        pytest.param(text("FC: 4H", "Founds: H-5", "FC:", "Founds:", *COLUMNS), id="later headers win"),
        pytest.param(text("Founds: 0H 0C H0 S0", *COLUMNS), id="zero is an empty pile"),
        pytest.param(re.sub(r"\b([2-9])", r"0\1", PLAIN), id="leading zeros"),
        pytest.param(PLAIN.replace("8D", "eight of diamonds").replace("KH", "K of Hearts"), id="in words"),
        pytest.param(PLAIN.replace("D", ":diamonds:"), id="a chat's codes"),
        pytest.param(PLAIN.replace("T", "\N{KEYCAP TEN}").replace("8", "8\ufe0f\u20e3"), id="keycaps"),
        pytest.param(PLAIN.replace(" ", " \u2192 "), id="arrows"),
        pytest.param(text(*(f"Column {n}:\n{column}" for n, column in enumerate(COLUMNS, 1))), id="headed"),
        pytest.param(text("C1,C2,C3,C4,C5,C6,C7,C8", *(row.replace(" ", ",") for row in ROWS)), id="table"),
        pytest.param(text("KS trouble", *COLUMNS), id="a card in the title"),
        pytest.param(text("Free Cell - hard", *COLUMNS), id="cells in the title"),
        pytest.param(
            text("# mine", json.dumps({"columns": [*map(str.split, COLUMNS)]}), "Bye"), id="in text"
        ),
        pytest.param(PLAIN + "\nMy moves:\n" + text(*(f"{a} -> {b}" for a, b in pairwise(DECK))), id="moves"),
        pytest.param(text(*(f"- {row}" for row in ROWS)), id="rows with bullets"),
        pytest.param(str([row.split() for row in ROWS]), id="python rows"),
        pytest.param(json.dumps({"results": [{"board": PLAIN}]}, indent=1), id="a report of one"),
        pytest.param("caf\xe9\n".encode("latin-1") + PLAIN.encode(), id="latin-1 title"),
    ],
)
def test_ways_to_write_a_new_deal(written):
    assert parse_board(written) == parse_board(PLAIN)


@pytest.mark.parametrize(
    "written",
    [
        pytest.param(text(*MIDDLE_COLUMNS, CELLS, HOME), id="headers last"),
        pytest.param(
            text("Freecells:", "- 4H - KS", "Foundations:", "7C 5D 3S", *MIDDLE_COLUMNS), id="headings"
        ),
        pytest.param(
            text("Home: AC 2C 3C 4C 5C 6C 7C 3S 2S AS 5D", CELLS, *MIDDLE_COLUMNS), id="whole piles"
        ),
        pytest.param(MIDDLE.replace(":\n", "(empty)\n").replace("\n: ", "\n"), id="the word empty"),
        pytest.param(
            text(HOME, CELLS, *(f"C{n}{line}" for n, line in enumerate(MIDDLE_COLUMNS, 1) if line != ":")),
            id="a number left out",
        ),
        pytest.param(
            text(HOME, "free cells: -, 4 hearts, -, king spades", *MIDDLE_COLUMNS), id="cells in words"
        ),
        pytest.param(text(f"{CELLS}   {HOME}", *MIDDLE_COLUMNS), id="headers side by side"),
        pytest.param(text(HOME, "Freecells,,4H,,KS,,", *MIDDLE_COLUMNS), id="cells as fields"),
        pytest.param(text(HOME, "Free cells (4): [ ] [4H] [] [KS]", *MIDDLE_COLUMNS), id="cells as boxes"),
        pytest.param(text("Foundation piles: H- C - 7 D-5 S: 3", CELLS, *MIDDLE_COLUMNS), id="a bare suit"),
        pytest.param(text(*(f"> {line}" for line in MIDDLE.splitlines())), id="quoted"),
        pytest.param(MIDDLE.replace(":\n", "---\n").replace("\n: ", "\n"), id="dashes for a column"),
        pytest.param(re.sub("\n: ?", "\n", MIDDLE).replace("\n", "\r\r\n"), id="doubled line ends"),
        pytest.param("Move: 4h \n\n" + MIDDLE, id="under a move in notation"),
        pytest.param(
            "9. Move 8C 7D 6S 5H 4S 3H 2S AH from column 2 to column 1\n" + MIDDLE, id="under a run"
        ),
        pytest.param(
            text(HOME, CELLS, json.dumps([*zip_longest(*(line.split()[1:] for line in MIDDLE_COLUMNS))])),
            id="json rows",
        ),
        pytest.param(json.dumps({"verdict": "solved", "board": MIDDLE}), id="a record"),
        pytest.param(
            json.dumps(
                {
                    "tableau piles": [line.split()[1:] for line in MIDDLE_COLUMNS],
                    "cells": ["", "4H", "", "KS"],
                    "foundations": ["7C", "5D", "3S"],
                }
            ),
            id="solvitaire",
        ),
    ],
)
def test_ways_to_write_a_game_in_progress(written):
    assert str(parse_board(written)) == MIDDLE


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (PLAIN.replace(" AS", ""), "AS is missing; if already played, add the line 'Foundations: S-A'"),
        (MIDDLE.replace("C-7", "C-8"), r"8C appears twice \(line 3, the foundations on line 1\)"),
        (MIDDLE.replace(": KC\n", "KX\n"), "line 8: 'KX' is not a card; KC is missing"),
        (MIDDLE.replace("4H", "4X"), "line 2: '4X' is not a card"),
        (text(HOME, "Zellen: 4H KS", *SEVEN_COLUMNS), "line 2: unknown label 'Zellen'"),
        (text(CELLS, *SEVEN_COLUMNS, "F: 7C 5D 3S"), "line 9: unknown label 'F'"),
        (text(CELLS, "7C 5D 3S", *SEVEN_COLUMNS), "line 2 may be the foundations"),
        (text(*(f"Row {n}: {column}" for n, column in enumerate(COLUMNS, 1))), "give layout="),
        (text(*PLAIN.split()), "nothing tells the order.*give layout="),
        (PLAIN.replace(" ", "\xa0").encode("cp1252"), "line 1 is not in UTF-8"),
        ('{"tableau piles": [], "columns": []}', "two names"),
        (PLAIN.replace("\n", " stuck here\n", 1), "line 1: 'stuck', 'here' are not cards$"),
        (text(*SQUARE).replace(" ", ","), "could be columns or rows; give layout="),
        (text(*ROWS[:6], ROWS[6][:8], ROWS[6][9:]), "line 8 .*may be the .* cells.*layout='rows'"),
        (text(*ROWS[:6], "FC: " + ROWS[6]), "could be columns or rows"),
        (text("FC:", *(f": {row}" for row in ROWS), ":"), "give layout="),
        (json.dumps({"tableau piles": [row.split() for row in ROWS]}), "give layout="),
        (
            text(HOME, "Freecells:", "4H KS", *SEVEN_COLUMNS, "-"),
            "line 3 may be the foundations or the cells",
        ),
        (text(HOME, *SEVEN_COLUMNS, "- 4H - KS"), "line 9 may be the foundations or the cells"),
        (text(HOME, "free cells: 4 harts, king spads", *MIDDLE_COLUMNS), "line 2: '4', 'harts', .* are not"),
        (
            "free cells: my three aces\n" + re.sub(" ?A[HCD]", "", PLAIN),
            "line 1: 'my', 'three', 'aces' are not cards",
        ),
        ("FC: AH AC AD\nFC:\n" + re.sub(" ?A[HCD]", "", PLAIN), r"line 1 \('FC: AH AC AD'\) was passed over"),
        (str(deal(1, Rules(columns=6))), "columns=6"),
        (str(deal(1, Rules(columns=9))), "columns=9"),
        (str(deal(1, Rules(decks=2))), "decks=2"),
        (str(deal(1, Rules.of("eight_off"))), "cells=8"),
        ('{"tableau piles": [["8D"],\n', "line 1: not valid JSON"),
        ('{"tableau piles": [[8]]}', "pile 1: '8' is not a card"),
        ('{"tableau piles": [], "stock": ["AS"]}', '"stock"'),
        ('{"a": ' * 9000, "JSON"),
        ("Dear diary", "no cards found; line 1"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"),
        (PLAIN.ljust(MAX_BOARD_BYTES + 1), "64 KiB"),
    ],
    ids=lambda value: repr(value[:25]),
)
def test_a_refusal_names_its_cause(written, cause):
    with pytest.raises(BoardError, match=cause):
        parse_board(written)


def test_a_line_for_every_column_is_refused_if_it_could_as_well_be_rows():
    with pytest.raises(BoardError, match="could be columns or rows"):
        parse_board(text(*SQUARE))
    standard = text("Foundations:", "Freecells:", *(f": {line} " for line in SQUARE))
    assert parse_board(standard) == parse_board(text(*SQUARE), layout="columns")


def test_a_header_that_is_passed_over_is_named_even_under_a_title():
    (note,) = read_board(text("Tuesday", "A hard one", "free cells: not used so far", *COLUMNS))[1]
    assert "line 3 ('free cells: not used so far')" in note


@pytest.mark.parametrize("label", ["", ": ", "{}. ", "C{} "])
@pytest.mark.parametrize("end", ["", "\n", "\n\n"])
def test_a_whole_pack_gains_a_column_only_when_asked(label, end):
    columns = deal(1, Rules(columns=7)).columns
    written = text(*(label.format(n) + " ".join(map(str, cards)) for n, cards in enumerate(columns, 1))) + end
    with pytest.raises(BoardError, match=r"columns=7, or another game, or write ':' for each empty column$"):
        read_board(written, in_doubt="columns")
    assert parse_board(written + ":").columns == (*columns, ())
    assert parse_board(written, layout="columns").columns == (*columns, ())


def as_json(board):
    return [[str(card) for card in column] for column in board.columns]


def as_lines(board, label=""):
    return text(*(label.format(n) + " ".join(column) for n, column in enumerate(as_json(board), 1)))


@pytest.mark.parametrize(
    "write",
    [
        lambda boards: "".join(map(str, boards)),
        lambda boards: "\n".join(map(as_lines, boards)),
        lambda boards: "".join(as_lines(board, "C{} ") for board in boards),
        lambda boards: "".join(f"Game {n}\n{board}{'=' * 20}\n" for n, board in enumerate(boards)),
        lambda boards: "".join(str(boards[0]) for _ in boards),
        lambda boards: str(boards[0]) + MIDDLE,
        lambda boards: str(boards[0]) + "\n" + text(*MIDDLE_COLUMNS, CELLS),
        lambda boards: str(boards[0]) + PLAIN.replace("8D", "8X"),
        lambda boards: str(boards[0]) + json.dumps(as_json(boards[1])),
        lambda boards: str(boards[0]) + text(*(" ".join(as_lines(board).split()) for board in boards[1:])),
        lambda boards: text(*(json.dumps({"board": str(board)}) for board in boards)),
        lambda boards: json.dumps([{"board": str(board)} for board in boards], indent=1),
        lambda boards: json.dumps({"results": [{"board": str(board)} for board in boards]}),
        lambda boards: json.dumps(list(map(as_json, boards))),
        lambda boards: json.dumps(list(map(str, boards))),
    ],
)
@pytest.mark.parametrize("count", [2, 50])
def test_a_second_board_is_refused_unless_only_the_first_is_wanted(write, count):
    written = write([deal(number) for number in range(1, count + 1)])
    with pytest.raises(BoardError, match="more than one board"):
        parse_board(written)
    assert read_board(written, first_only=True)[0] == deal(1)


def test_layout_chooses_between_two_readings():
    columns, rows = (parse_board(text(*SQUARE), layout=layout).columns for layout in ("columns", "rows"))
    assert " ".join(map(str, columns[0])) == " ".join(str(column[0]) for column in rows) == SQUARE[0]


def test_a_card_on_each_line_is_read_once_the_layout_is_given():
    assert parse_board(text(*PLAIN.split()), layout="columns") == parse_board(PLAIN)
    assert parse_board(text(*" ".join(ROWS).split()), layout="rows") == parse_board(PLAIN)


@pytest.mark.parametrize(
    "label",
    ["C{n} ", "C{n},", "C{n}) ", "C{n} = ", "T{n} ", "#{n} ", "Column #{n} ", "{n} - ", "{a} ", "Pile {a}: "],
)
def test_labels_that_count_up_are_not_cards_or_comments(label):
    labelled = (label.format(n=at + 1, a="ABCDEFGH"[at]) + line[2:] for at, line in enumerate(MIDDLE_COLUMNS))
    assert str(parse_board(text(HOME, CELLS, *labelled))) == MIDDLE


def test_clubs_that_count_up_are_cards_where_all_are_written_suit_first():
    others = [card for card in DECK if not (card.suit == "C" and card.rank <= 8)]
    columns = tuple((Card(at + 1, "C"), *others[at::8]) for at in range(8))
    written = text(*(" ".join(f"{card.suit}{card.rank}" for card in column) for column in columns))
    assert parse_board(written).columns == columns


def test_rows_that_lost_their_gaps_are_refused():
    squeezed = [
        " ".join(line.split()) for line in (DATA / "boards/mid-screen-rows.txt").read_text().splitlines()
    ]
    with pytest.raises(BoardError, match="put - in each gap"):
        parse_board(text(*squeezed))


def test_rows_that_do_not_line_up_are_told_how_to():
    rows = (DATA / "boards/mid-screen-rows.txt").read_text().replace("8C TC  ", "8C TC")
    with pytest.raises(BoardError, match="if the lines are rows, line the cards up"):
        parse_board(rows)


def test_a_mistyped_ace_is_not_taken_for_one_at_home():
    board = MIDDLE.replace(HOME + "\n", "").replace("2H AH", "2H").replace(":\n", "AX\n")
    with pytest.raises(BoardError, match="'AX' is not a card"):
        parse_board(board)


def test_one_line_is_dealt_as_the_game_deals():
    line = " ".join(str(column[row]) for row in range(7) for column in deal(24).columns if column[row:])
    with pytest.raises(BoardError, match=r"layout='rows' if they are dealt across, or layout='columns'"):
        parse_board(line)
    for game in ("freecell", "eight_off", "seahaven"):
        assert parse_board(line, Rules.of(game), "rows") == deal(24, Rules.of(game))
    with pytest.raises(BoardError, match="write a line for each column"):
        parse_board(line, Rules.of("simple_simon"))


def test_pysolfc_names_a_finished_suit_in_simple_simon_by_its_ace():
    spades = " ".join(f"{rank}S" for rank in "KQJT98765432A")
    board = parse_board(text("Founds: H-A C-K D-A", "", spades, *[""] * 8), Rules.of("simple_simon"))
    assert (board.foundations, len(board.columns[1])) == ((13, 13, 13, 0), 13)


def test_with_two_decks_the_second_mention_of_a_suit_is_its_second_pile():
    board = parse_board("Founds: H-Q H-J C-Q C-K D-K D-K S-K S-K\n: KH\n: KC QH KH", Rules.of("die_schlange"))
    assert board.foundations == (12, 12, 13, 13, 11, 13, 13, 13)


@pytest.mark.parametrize(
    "filler", ["\n", "AS\n", "AS ", "-", " ", "FC:\n", "8D3D", "a:\n", "FC: AS\nFounds: H-1\n"]
)
def test_the_largest_file_gets_a_short_refusal(filler):
    with pytest.raises(BoardError) as refusal:
        parse_board(filler * (MAX_BOARD_BYTES // len(filler)))
    assert len(str(refusal.value)) < 500


@pytest.mark.parametrize("game", ["freecell", "eight_off", "beleaguered_castle"])
def test_each_position_that_fc_solve_prints_is_read_alike_in_both_its_forms(game):
    need("fc-solve")
    rules = Rules.of(game)
    start = deal(2, rules)

    def solve(*flags):
        command = ["fc-solve", "-g", game, "-l", "lg", *flags, "-"]
        return subprocess.run(command, input=str(start), capture_output=True, text=True, check=True).stdout

    outputs = solve(), solve("-p", "-sam")
    drawn, listed = ([parse_board(state, rules) for state in out.split("=" * 20)[:-1]] for out in outputs)
    assert drawn == listed
    assert drawn[-1].is_won()
    for whole in outputs:
        assert (
            replace(parse_board(whole[: whole.rindex("=" * 20, 0, 30_000)], rules), cells=start.cells)
            == start
        )


def test_a_square_deal_is_read_as_columns_only_in_fc_solves_form():
    board = deal(24, Rules.of("penguin"))
    bare = str(board).replace("\n: ", "\n")
    assert (
        read_board(bare, board.rules)[0] == board and "could be rows" in read_board(bare, board.rules)[1][0]
    )
    with pytest.raises(BoardError, match="could be columns or rows"):
        parse_board(bare.replace("T", "10"), board.rules)
