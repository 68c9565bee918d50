"""Many boards in one file."""

import csv
import io
import json
import tracemalloc
from itertools import zip_longest

import pytest

from fcq.solver import Rules, deal, solve
from fcq.solver.text import Asked
from fcq.solver.text.collections import read_entries
from fcq.solver.text.words import decode_file

DEALS = [deal(number) for number in (1, 2, 2, 3)]


def played(board, moves):
    for move in solve(board).moves[:moves]:
        board = board.play(move)
    return board


GAMES = [played(deal(number), moves) for number in range(1, 9) for moves in (12, 60, 70)] + DEALS[:1]


def bare(board):
    return "".join(" ".join(map(str, column)) + "\n" for column in board.columns)


def in_rows(board):
    return "".join(" ".join(str(card) for card in row if card) + "\n" for row in zip_longest(*board.columns))


def on_one_line(board):
    return in_rows(board).replace("\n", " ") + "\n"


def headers_last(board):
    lines = str(board).splitlines(keepends=True)
    return "".join(lines[2:] + lines[1::-1])


def as_csv(boards, delimiter=",", header=("id", "board"), above=()):
    text = io.StringIO()
    rows = [(f"n{at}", board) for at, board in enumerate(boards)]
    csv.writer(text, delimiter=delimiter).writerows([*above, header, rows[0], ("", ""), *rows[1:]])
    return text.getvalue()


@pytest.fixture
def read(fcq, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(data, *flags, status=0):
        (tmp_path / "f").write_bytes(data if isinstance(data, bytes) else data.encode())
        result = fcq("solve", "f", "--max-states", 1, "--format", "jsonl", *flags, status=status)
        records = map(json.loads, result.stdout.splitlines())
        return result.stderr if status else [(each["source"], each["board"]) for each in records]

    return read


def numbered(boards):
    return [(f"f#{place}", str(board)) for place, board in enumerate(boards, 1)]


@pytest.mark.parametrize("between", ["", "\n", "\n\nNext game\n", "# another\n", "=====\n"])
@pytest.mark.parametrize("form", [str, bare, in_rows, headers_last, on_one_line])
def test_new_deals_follow_each_other_in_any_form(read, form, between):
    flags = ["--layout", "rows"] * (form is on_one_line)
    assert read(between.join(map(form, DEALS)), *flags) == numbered(DEALS)


@pytest.mark.parametrize("between", ["", "\n", "\nNext game\n"])
@pytest.mark.parametrize("form", [str, headers_last])
def test_games_in_progress_keep_their_own_cells_and_empty_columns(read, form, between):
    assert read(between.join(map(form, GAMES))) == numbered(GAMES)


@pytest.mark.parametrize("game", ["die_schlange", "simple_simon", "seahaven_towers", "fan"])
def test_other_games_follow_each_other_too(read, game):
    boards = [deal(number, Rules.of(game)) for number in range(1, 30)]
    assert read("".join(map(str, boards)), "--game", game) == numbered(boards)


@pytest.mark.parametrize("format", ["jsonl", "json"])
def test_its_own_records_are_boards(fcq, read, format):
    records = fcq("solve", "--deals", "1,2,2,3", "--format", format).stdout
    assert read(records) == numbered(dict.fromkeys(DEALS))


ITEMS = [{"id": f"n{at}", "board": str(board)} for at, board in enumerate(GAMES)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, ITEMS)),
        "# mine\r\n" + "\r\n\r\n".join(map(json.dumps, ITEMS)),
        json.dumps(ITEMS),
        "My boards\n" + json.dumps(ITEMS, indent=2),
        as_csv(GAMES),
        as_csv(GAMES, ";", (" ID", "Board "), above=[("My boards", ""), ("", "")]),
        as_csv(GAMES, "\t"),
    ],
    ids=range(7),
)
def test_ids_are_kept(read, text, encoding):
    assert read(text.encode(encoding)) == [(f"f#{item['id']}", item["board"]) for item in ITEMS]


@pytest.mark.parametrize(
    "text", [json.dumps(ITEMS[:1]), json.dumps(ITEMS[0]), as_csv(GAMES[:1]), f"Board\n{GAMES[0]}"]
)
def test_a_file_of_one_board_keeps_its_path(read, text):
    assert read(text) == [("f", str(GAMES[0]))]


def test_positions_a_move_apart_are_two_boards_when_they_are_listed(read):
    boards = [DEALS[0], played(DEALS[0], 1)]
    assert read("\n".join(json.dumps({"board": str(board)}) for board in boards)) == numbered(boards)


BAD = [str(DEALS[0]), str(DEALS[1]).replace("QD", "QX"), str(DEALS[3])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(BAD), "f#2, at line 12: line 14: 'QX' is not a card"),
        ("".join(BAD).replace("QX", "KD"), "f#2, at line 11: KD appears twice"),
        (as_csv(BAD), "f#n1, at line 14: line 3 of \"board\": 'QX' is not a card"),
        (
            "\n".join(json.dumps({"id": 7 + at, "board": board}) for at, board in enumerate(BAD)),
            "f#8, at line 2:",
        ),
        (
            f"{json.dumps(ITEMS[0])}\n{json.dumps(ITEMS[1])[:30]}\n{json.dumps(ITEMS[2])}",
            "f#2, at line 2: not valid JSON",
        ),
        (json.dumps([ITEMS[0], {"id": "x", "board": None}, ITEMS[2]]), "f#x, at line 1: it has no board"),
        (json.dumps([ITEMS[0], ITEMS[1] | {"id": "x" * 201}, ITEMS[2]]), "f#2, at line 1: an id is a number"),
    ],
    ids=range(7),
)
def test_a_bad_board_is_named_and_the_others_can_go_on(read, text, cause):
    assert cause in read(text, status=2)
    assert len(read(text, "--skip-invalid")) == 2


def test_a_bad_board_keeps_a_job_from_being_queued(fcq, queue):
    fcq("submit", "-", stdin="\n".join(BAD), status=2)
    assert not list(queue.jobs())


def test_a_csv_of_deals_says_which_flag_takes_it(fcq, read):
    assert "--deals @FILE" in read(fcq("solve", "--deals", "1-3", "--format", "csv").stdout, status=2)


@pytest.mark.parametrize("line", [b"y\n", b"y", b"\0", b'{"id": 1}\n', b"AH 2H 3H\n"])
def test_an_endless_pipe_is_refused(fcq, line):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            size = len(buffer) // len(line) * len(line) or len(buffer)
            buffer[:size] = (line * size)[:size]
            return size

    fcq("solve", "-", stdin=io.BufferedReader(Endless()), status=2)


@pytest.mark.parametrize(
    "form",
    [lambda boards: "".join(map(str, boards)), as_csv, lambda boards: json.dumps(list(map(str, boards)))],
)
def test_memory_does_not_grow_with_the_file(form):
    def peak(count):
        file = io.BytesIO(form([deal(number) for number in range(1, count + 1)]).encode())
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_entries(decode_file(file), Asked())) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2400) < peak(1200) + 150_000


def test_pick_takes_the_users_own_boards(fcq, tmp_path):
    (tmp_path / "f").write_text("".join(str(deal(number)) for number in range(1, 21)))
    mine = fcq("pick", "medium", tmp_path / "f").stdout.splitlines()[1:]
    dealt = fcq("pick", "medium", "--deals", "1-20", status=3).stdout.splitlines()[1:]
    assert (
        [row.split(",")[0].rpartition("#")[2] for row in mine] == [row.split(",")[1] for row in dealt] != []
    )
