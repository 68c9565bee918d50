"""Solutions in every form, replayed."""

import json
import random
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from programs import real_fc_solve

from fcq.solver import InputError, Rules, deal, parse_board, solve, verify
from fcq.solver.text.solutions import MAX_BYTES
from fcq.workers import Queue

FCQ_FORMS = ["", "--notation", "--positions", "--positions --notation", "--format jsonl", "--format json"]
FC_SOLVE_FORMS = ["", "-p -t", "-m", "-sam", "-m -sn", "-m -snx", "-sam -sn -p"]
GAMES = [
    (24, "--game freecell"),
    (3, "--game simple_simon"),
    (3, "--game eight_off"),
    (1, "--game freecell --decks-num 2 --stacks-num 20 --freecells-num 12"),
]


@pytest.fixture
def check(fcq, tmp_path):
    def run(board, solution, *flags, status=0):
        (tmp_path / "board").write_text(str(board))
        return fcq("verify", tmp_path / "board", "-", *flags, stdin=solution, status=status).output

    return run


@pytest.mark.parametrize(("number", "flags"), GAMES)
def test_all_that_fcq_prints_is_a_win(fcq, check, number, flags):
    flags = flags.split()
    board = fcq("deal", number, *flags).stdout
    length = len(json.loads(fcq("solve", "--deals", number, *flags, "--format", "jsonl").stdout)["moves"])
    printed = [fcq("solve", "--deals", number, *flags, *form.split()) for form in FCQ_FORMS]
    printed += [fcq("fc-solve", *flags, *form.split(), stdin=board) for form in ("", "-m", "-m -snx")]
    for solution in printed:
        assert check(board, solution.stdout, *flags) == f"A win in {length} moves.\n"


@pytest.mark.parametrize("form", FC_SOLVE_FORMS)
@pytest.mark.parametrize(
    ("number", "flags"), [(24, "-l lg -g freecell"), (3, "-g simple_simon"), (3, "-g seahaven")]
)
def test_all_that_fc_solve_prints_is_a_win(check, number, flags, form):
    game = flags.split()[-1]
    board = deal(number, Rules.of(game))
    length = real_fc_solve(board, *flags.split(), "-m").count("Move ")
    solution = real_fc_solve(board, *flags.split(), *form.split())
    assert check(board, solution, "-g", game) == f"A win in {length} moves.\n"


@pytest.mark.parametrize(
    ("solution", "why"),
    [
        ("4h 7a\n7a", "move 3 (line 2: 7a) is illegal: cell 1 already holds JD"),
        ("4H, 12", "move 2 (line 1: 12) is illegal: 2H does not go on QD"),
        ("1h", "no foundation is ready for 2H"),
        ("a1", "cell 1 is empty"),
        ("19", "there is no column 9"),
        ("h1", "the foundations never give a card back"),
        ("1. Move AH from column 4 to the foundation", "the card to move from column 4 is AS, not AH"),
        ("Move 2 cards from stack 0 to stack 1", "4S 2H is not a run"),
        ("Move 0 cards from stack 0 to stack 1", "does not hold 0 cards"),
        ('[{"from": "column 1", "to": "cell 5"}]', "there is no cell 5"),
        ("4h 7a", "after 2 moves, all legal, the foundations lack 51 cards"),
        ("This game is solveable.", "no moves were found"),
        ("", "no moves were found"),
    ],
)
def test_what_is_no_win_is_told_why(check, solution, why):
    assert why in check(deal(24), solution, status=1)


def test_a_move_after_the_win_or_a_missing_position_is_no_win(fcq, check):
    assert "column 1 is empty" in check(
        deal(24), fcq("solve", "--deals", 24, "--notation").stdout + "1a", status=1
    )
    positions = fcq("fc-solve", stdin=str(deal(24))).stdout.split("=" * 20)
    del positions[3:5]
    assert "move 3 (line 51: the position) is illegal" in check(
        deal(24), ("=" * 20).join(positions), status=1
    )


def test_a_solutions_record_does_not_choose_the_boards_rules(fcq, check):
    solution = fcq("solve", "--deals", 11982, "--freecells-num", 5, "--format", "jsonl").stdout
    assert "give --freecells-num 5, or --freecells-num 4" in check(deal(11982), solution, status=2)
    assert "Not a win" in check(deal(11982), solution, "--freecells-num", 4, status=1)
    assert "A win" in check(deal(11982), solution, "--freecells-num", 5)
    assert "A win" in check(solution, solution)


def test_the_record_for_the_board_is_picked_from_many(fcq, check):
    records = fcq("solve", "--deals", "1-3,11982", "--format", "jsonl").stdout
    assert "A win" in check(deal(2), records.encode("utf-16"))
    assert "none of its records" in check(deal(4), records, status=2)
    assert "its verdict is 'unsolvable'" in check(deal(11982), records, status=2)


@pytest.mark.parametrize(
    ("solution", "why"),
    [
        ("4h 7a\n7b 7x 1c", "line 2: '7x' is not a move"),
        ("4h 7a\n7x\n7b", "line 2: '7x' is not a move"),
        ("Move AS to somewhere", "line 1: 'Move AS to somewhere' is not a move"),
        ("Move AX from column 4 to cell 1", "'AX' is not a card"),
        ('{"moves": [3]}', "item 1"),
        ("{}", 'the record has no "moves"'),
        ('["4h"]\n7a 7b', "both in JSON and outside it"),
        ("24, 99, 4h 7a 7b", "has other fields before its moves"),
        (
            "4h 7a\nthen I played 7b and 6c\nc5",
            "line 2: 'then I played 7b and 6c' has moves among other words",
        ),
        ("3h 0a", "the columns are 1 to 8"),
        ("4417 4h", "'4417' is not a move"),
        ('{"moves": [', "not valid JSON"),
        pytest.param("1a a1 " * 30_000, "50,000 moves", id="long"),
        pytest.param(" " * (MAX_BYTES + 1), "8 MiB", id="big"),
    ],
)
def test_what_cannot_be_read_exits_2(check, solution, why):
    assert why in check(deal(24), solution, status=2)


@pytest.mark.parametrize(
    "wrapping",
    ["```json\n{}\n```", "# deal 24\n{}", "// mine\n{}\nBye", "[{}]", "Here it is:\n\n```\n[\n {}\n]\n```\n"],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_a_record_is_found_in_text_or_in_a_list(check, wrapping, indent):
    record = json.dumps(solve(deal(24)).to_json(), indent=indent)
    assert "A win" in check(deal(24), wrapping.format(record))


def test_the_record_for_the_board_is_picked_from_a_list(check):
    records = json.dumps([solve(deal(number)).to_json() for number in (1, 2, 3)])
    assert "A win" in check(deal(2), records)
    assert "none of its records" in check(deal(4), records, status=2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on the address space")
@pytest.mark.parametrize(
    ("start", "filler", "limit"),
    [
        ("", "{}\n", "1,000,000 lines"),
        ("", "a\r", "1,000,000 lines"),
        ("", "{}", "300,000 objects"),
        ("[", '{"":[]},', "300,000 objects"),
        ("", "\u0430\u0431 ", "line 1 is too long"),
        ("", "\ufdfa\n", "8 MiB"),
    ],
)
def test_the_largest_file_is_refused_in_little_memory(tmp_path, start, filler, limit):
    board, solution = tmp_path / "board", tmp_path / "solution"
    board.write_text(str(deal(1)))
    solution.write_bytes(start.encode() + filler.encode() * ((MAX_BYTES - 1) // len(filler.encode())))
    result = subprocess.run(
        [Path(sys.executable).with_name("fcq"), "verify", board, solution],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20)),
        capture_output=True,
        text=True,
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and limit in line


def test_a_count_that_notation_leaves_out_is_settled_by_later_moves():
    board = parse_board("Founds: H-J C-Q D-K S-K\n: QH KC KH\n:\n:\n:\n:\n:\n:\n:")
    replay = verify(board, "1a 12 12 23 1h")
    assert (len(replay.moves), replay.fault and replay.fault[:6]) == (4, "move 5")
    replay = verify(board, "1a 12 12 23 3h 3h ah")
    assert replay.wins and [move.count for move in replay.moves] == [1, 1, 1, 2, 1, 1, 1]
    assert not verify(board, "1a 12 12 23v2 34 4h 4h ah").wins


def test_damaged_solutions_never_give_a_traceback_or_a_false_win(fcq):
    rng, board = random.Random(1), deal(1)
    scraps = [*'\n 019:-v[]{}"h', "Move ", "null", "=" * 20, "\ud800", "stack 99", "\u0663"]
    for form in ("", "--notation", "--format=jsonl"):
        whole = fcq("solve", "--deals", 1, *form.split()).stdout
        for _ in range(60):
            at = rng.randrange(len(whole))
            with suppress(InputError):
                replay = verify(board, whole[:at] + rng.choice(scraps) + whole[at + 2 :])
                assert not replay.wins or len(replay.moves) >= len(solve(board).moves) - 2


@pytest.mark.parametrize("arguments", ["", "board", "- -", "board solution --job x", "--job x -g fan"])
def test_bad_usage(fcq, arguments):
    assert "Usage" in fcq("verify", *arguments.split(), status=2).stderr


def test_a_jobs_solutions_are_replayed(fcq, queue, worker, monkeypatch):
    queue.wait(queue.submit(deals="11980-11984", name="kept"))
    output = fcq("verify", "--job", "kept").stdout
    assert "4 of 4 stored solutions replayed to a win" in output and "1 unsolvable" in output
    queue.wait(queue.submit(deals="1-3", name="bare", keep="verdicts"))
    assert "3 solved with the moves not kept" in fcq("verify", "--job", "bare").stdout

    def with_a_move_lost(*args, results=Queue.results, **options):
        for record in results(*args, **options):
            if record.deal == 11983:
                record.outcome = record.outcome._replace(packed_moves=record.outcome.packed_moves[:-2])
            yield record

    monkeypatch.setattr(Queue, "results", with_a_move_lost)
    output = fcq("verify", "--job", "kept", status=1).stdout
    assert "deal 11983: " in output and "3 of 4 stored solutions" in output


def test_a_record_with_fewer_cells_is_found_among_many(fcq, check):
    records = fcq("solve", "--deals", "2-3", "--fewest-cells", "--format", "jsonl").stdout
    assert "A win" in check(deal(3), records)


CASES = Path(__file__).parents[2] / "data/cases"


@pytest.mark.parametrize(
    ("case", "moves"), [("notation-upper-case-F", 118), ("notation-no-spaces", 71), ("moves-by-card", 103)]
)
@pytest.mark.parametrize("saved", [str, str.lower, str.upper, lambda text: f"My game\r\n\r\n{text}Done.\r\n"])
def test_other_programs_solutions_are_wins(check, case, moves, saved):
    board, solution = ((CASES / f"{case}.{ending}").read_text() for ending in ("board", "txt"))
    assert check(board, saved(solution)) == f"A win in {moves} moves.\n"


@pytest.mark.parametrize(
    "moves",
    [
        "4h 7a 7b 6c c5",
        "4F 7R 7R 6R C5",
        "4h7r7r6rc5",
        "24: 4h7a7b\n6cc5",
        "AS out, JD to temp, 8H to a free cell, 7C -> cell; 7C on 8D",
        "1. A\u2660 home\n2. Move J\u2666 to cell 1\neight of hearts to temp\n7C to free\n7C to column 5",
        '["AS to the foundation", "7a", "7r", "6c", "r5"]',
    ],
)
def test_one_line_of_play_in_many_forms(moves):
    expected = verify(deal(24), "4h 7a 7b 6c c5")
    assert len(expected.moves) == 5 and verify(deal(24), moves).moves == expected.moves


def test_f_is_a_cell_in_a_game_that_has_six():
    assert str(verify(deal(24, Rules(cells=6)), "4f").moves[0].target) == "cell 6"


@pytest.mark.parametrize(
    ("solution", "status", "why"),
    [
        ("AS out\nAS to temp", 1, "AS has gone to the foundations"),
        ("AS out\nJD to QC", 1, "QC is not on top of a column"),
        ("4C to temp", 1, "is not a run"),
        ("AS to empty pile", 1, "no column is empty"),
        ("1r 1r 1r 1r 1r", 1, "no cell is empty"),
        ("h1", 1, "without --take-back"),
        ("AS out\nJX to temp", 2, "line 2: 'JX to temp' is not a move like"),
        ("AS out\nJD to tmp", 2, "line 2: 'JD to tmp' is not a move like"),
        ("4h7a7b7c7d1x2h", 2, "'1x2h' is not a move"),
        ("Solution:\n4C 2C 9C 8C\n5H QH 3C AC\n4D 6H 7H 3D\n", 1, "Not checked: no moves were found"),
    ],
)
def test_a_slip_or_a_form_that_is_not_read_gets_a_true_message(check, solution, status, why):
    assert why in check(deal(24), solution, status=status)


@pytest.mark.parametrize("form", FCQ_FORMS)
def test_a_card_taken_back_is_read_in_every_form(fcq, check, form):
    path = CASES / "card-back-from-foundation.txt"
    solution = fcq("solve", path, "--take-back", *form.split()).stdout
    assert "A win" in check(path.read_text(), solution, "--take-back")
    assert "without --take-back" in check(path.read_text(), solution, "--no-take-back", status=1)
