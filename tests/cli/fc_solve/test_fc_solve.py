"""The stand-in, against the real fc-solve and as its callers use it."""

import gzip
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from positions import position
from programs import need, real_fc_solve

from fcq.cli.fc_solve import arguments, printing
from fcq.cli.fc_solve.arguments import parse
from fcq.cli.inputs.boards import load_board
from fcq.solver import Rules, deal, parse_board, verify
from fcq.solver.model.games import FC_SOLVES_GAMES
from fcq.solver.model.rules import NamedRules
from fcq.solver.text import Asked

STYLES = [
    *("", "-t", "-p", "-p -t", "-c", "-m", "-sn", "-m -sn", "-m -snx", "-snx -m -sn", "-sam", "-sam -p -t"),
    *("-sam -sn", "-sam -snx -p", "-m -sam", "-sam -m"),
]
PYSOLFC = (
    "-m -p -opt -sel -hoi --iter-output --iter-output-step 100 --load-config video-editing "
    "--max-iters 100000 --decks-num 1 --stacks-num 8 --freecells-num 4"
)
WON = "Founds: H-K C-K D-K S-K\n" + "\n" * 8


def replayed(board, output):
    return verify(board, output)


def as_pysolfc_writes(board):
    home = [
        f"{'HCDS'[pile % 4]}-{'0A23456789TJQK'[top]}" for pile, top in enumerate(board.foundations) if top
    ]
    lines = [f"Founds: {' '.join(home)}"] if home else []
    lines += [f"FC: {' '.join(str(card or '-') for card in board.cells)}"] if board.cells else []
    return "".join(line + "\n" for line in [*lines, *(" ".join(map(str, cards)) for cards in board.columns)])


@pytest.mark.parametrize(
    ("number", "flags"),
    [
        (24, "-l lg"),
        (3, "-g simple_simon"),
        (3, "-g eight_off"),
        (3, "-g seahaven"),
        (2, "-g beleaguered_castle -l lg"),
        (3, "--freecells-num 5"),
        (3, "--decks-num 2 --stacks-num 10 --freecells-num 8 -hoi -sel -mi 60"),
        (3, "--decks-num 2 --stacks-num 10 --freecells-num 3 -hoi -mi 9"),
        (3, "--decks-num 2 --stacks-num 10 --freecells-num 0 -hoi -sel -mi 2"),
        (24, "-sel -mss 5"),
        (24, "--freecells-num 0 -sel -hoi"),
        (None, ""),
    ],
)
def test_the_real_programs_solutions_come_out_the_same_to_the_byte(number, flags):
    flags = flags.split()
    board = deal(number, parse(flags).rules) if number else parse_board(WON)
    told = real_fc_solve(board, *flags, "-m", "-sel")
    replay = replayed(board, told)
    assert replay.fault is None
    verdict = "solved" if replay.wins else "undecided" if "exceeded" in told else "unsolvable"
    counts = list(map(int, re.findall(r"[0-9]+", told.partition("Total number")[2])))
    for style in STYLES:
        chosen = parse([*flags, *style.split()]).style
        body = printing.line_of_play(board, replay.moves, chosen) if "-=-=" in told else ()
        ours = "".join(body) + printing.closing_lines(verdict, *counts, chosen)
        assert ours == real_fc_solve(board, *flags, *style.split()), style


@pytest.mark.parametrize("flags", ["-i", "-i -pi", "-s", "-s -p -t -pi"])
def test_the_first_progress_lines_are_the_real_programs(fcq, flags):
    # The real program shows a state with its columns sorted, which these already are.
    board = parse_board("Founds: H-J C-K D-K S-K\n" + "\n" * 7 + "QH KH\n")
    ours, real = (
        fcq("fc-solve", *flags.split(), stdin=str(board)).stdout,
        real_fc_solve(board, *flags.split()),
    )
    assert re.split("Iteration: [1-9]|-=-=", ours)[0] == re.split("Iteration: [1-9]|-=-=", real)[0]


@pytest.mark.parametrize("number", [617, 31465])
def test_pysolfcs_command_line_wins(fcq, number):
    output = fcq("fc-solve", *PYSOLFC.split(), stdin=as_pysolfc_writes(deal(number))).stdout
    progress, _, solution = output.partition("-=-=")
    assert re.fullmatch(r"(Iteration: (0|\d+00)\nDepth: \d+\nStored-States: \d+\nScan: \n\n)+", progress)
    assert "\nThis game is solveable.\n" in solution
    assert int(re.search(r"checked is (\d+)\.", solution)[1]) <= 100_000
    assert replayed(deal(number), output).wins


def test_pysolfc_recognises_the_program_through_a_link(tmp_path):
    link = tmp_path / "fc-solve"
    link.symlink_to(Path(sys.executable).with_name("fcq"))

    def run(*args, **options):
        return subprocess.run([link, *args], capture_output=True, text=True, **options)

    assert run("--help").stdout.startswith("fc-solve")
    assert re.search(r"version (\d+\.\d+\.\d+)", run("--version").stdout)[1] == "5.0.0"
    assert replayed(deal(1), run("-m", input=str(deal(1)), check=True).stdout).wins
    assert run("solve").returncode == 255


@pytest.mark.parametrize("game", FC_SOLVES_GAMES)
def test_pysolfcs_boards_keep_their_columns_and_cells_in_place(game, tmp_path):
    rules, rng, path = Rules.of(game), random.Random(game), tmp_path / "board"
    for _ in range(40):
        board = position(rules, rng)
        path.write_text(as_pysolfc_writes(board))
        read = load_board(str(path), Asked(NamedRules.all_of(rules), in_doubt="columns")).board
        assert (read.columns, read.cells) == (board.columns, board.cells)


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_whole_deal_is_never_given_an_empty_column(fcq, end):
    board = (Path(__file__).parents[2] / "data/boards/drop-in-seven-columns.txt").read_text() + end
    result = fcq("fc-solve", "-m", "-sel", stdin=board, status=255)
    assert "--stacks-num 7" in result.stderr and not result.stdout


def test_the_first_of_many_boards_is_solved(fcq):
    assert replayed(deal(1), fcq("fc-solve", "-m", stdin=f"{deal(1)}\n{deal(2)}").stdout).wins


def test_a_limit_gives_a_legal_start_and_says_that_it_is_no_loss(fcq):
    board = deal(11982)
    output = fcq("fc-solve", "-m", "-sel", "-hoi", "-mi", 50, stdin=str(board)).stdout
    start = replayed(board, output)
    assert start.moves and start.fault is None
    assert "\nIterations count exceeded.\n" in output

    quiet = fcq("fc-solve", "-mss", 50, stdin=str(board))
    assert quiet.stdout.startswith("I could not solve this game.\n") and "may yet be winnable" in quiet.stderr
    lost = fcq("fc-solve", "-sel", "-hoi", "-mi", -1, stdin=str(board))
    assert lost.stdout.startswith("I could not solve this game.\n") and not lost.stderr


def test_opt_shortens_the_solution(fcq):
    plain, short = (
        replayed(deal(24), fcq("fc-solve", "-m", *flags, stdin=str(deal(24))).stdout)
        for flags in ([], ["-opt"])
    )
    assert short.wins and len(short.moves) < len(plain.moves)


def test_it_wins_a_deal_that_the_real_program_calls_lost(fcq):
    board = deal(278, Rules.of("bakers_game"))
    assert real_fc_solve(board, "-g", "bakers_game", "-sel").startswith("I could not solve")
    assert replayed(board, fcq("fc-solve", "-g", "bakers_game", stdin=str(board)).stdout).wins


def test_the_answer_goes_to_a_file_and_progress_to_the_screen(fcq, tmp_path):
    board, answer = deal(1, Rules.of("simple_simon")), tmp_path / "answer"
    (tmp_path / "board").write_text(str(board))
    result = fcq("fc-solve", "--game", "simple_simon", "-i", "-o", answer, tmp_path / "board", "-m")
    assert result.stdout.startswith("Iteration: 0") and "-=-=" not in result.stdout
    assert "ignored: -m" in result.stderr
    assert replayed(board, answer.read_text()).wins


def test_flags_take_effect_from_left_to_right(tmp_path):
    assert parse(["--freecells-num", "1", "--preset", "fan"]).rules == Rules.of("fan")
    assert parse(["-g", "forecell", "--empty-stacks-filled-by", "all"]).rules.empty_filled_by == "any"
    assert parse(["-l", "tlm"]).rules.is_simon
    assert parse(["-m", "-g", "fan", "-mi", "5", "-opt", "--reset"]) == parse([])
    (tmp_path / "flags").write_bytes(b'fc-solve -mi 9 \\\r\n  -to "0 1" --stacks-num 9\r\n')
    assert parse(["--read-from-file", f"1,{tmp_path}/flags"]) == parse(["-mi", "9", "--stacks-num", "9"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--nope", 'Unknown option "--nope". Type "fc-solve --help" for usage information.'),
        ("-mi", 'The command line parameter "-mi" requires an argument'),
        ("-mi many", "needs a whole number"),
        ("-g frecell", "Unknown game \"frecell\"! Did you mean 'freecell'?"),
        ("-l nope", 'Unable to load the "nope" configuration!'),
        ("--sequence-move unlimted", "did you mean 'unlimited'"),
        ("--freecells-num 99", "0 to 12 cells"),
        ("absent", 'Could not open file "absent" for input. Exiting.'),
        ("-o absent/answer", "Could not open output file 'absent/answer' for writing!"),
        ("--stacks-num 7", "--stacks-num 8"),
        ("--read-from-file loop", "does one name itself?"),
        ("--read-from-file absent", 'Could not open file "absent"!'),
    ],
)
def test_a_fault_exits_255(fcq, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("loop").write_text("--read-from-file loop")
    result = fcq("fc-solve", *arguments.split(), stdin=str(deal(1)), status=255)
    assert message in result.stderr and not result.stdout


def installed_file(name):
    path = Path(need("fc-solve")).resolve().parents[1] / "share" / name
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    return path


def test_every_flag_in_the_manual_is_taken_with_its_arguments():
    manual = gzip.decompress(
        installed_file("doc/freecell-solver-bin/USAGE.asciidoc.gz").read_bytes()
    ).decode()
    headings = re.findall(r"^(-.*)\n~~~", manual, re.MULTILINE)
    assert len(headings) > 50
    values = {"-g": "fan", "--game": "fan", "--preset": "fan", "-l": "lg", "--load-config": "lg"}
    for spelling in (spelling for heading in headings for spelling in heading.split(" , ")):
        flag, _, takes = spelling.partition(" ")
        value = values.get(flag, "0,/dev/null" if flag == "--read-from-file" else "1")
        request = parse([flag, *([value] if takes else []), "board"])
        assert request.question or (request.board, request.ignored) == ("board", []), spelling


def test_every_preset_of_the_real_program_is_known():
    names = re.findall("^name=(.*)", installed_file("freecell-solver/presetrc").read_text(), re.MULTILINE)
    assert set(names) == arguments.PRESETS


def as_pysolfc_asks(fcq, board, *flags):
    sizes = "--stacks-num", board.rules.columns, "--freecells-num", 0
    return fcq("fc-solve", *PYSOLFC.split(), *sizes, *flags, stdin=as_pysolfc_writes(board)).stdout


@pytest.mark.parametrize("rules", [Rules(columns=13, cells=0, built_by="rank"), Rules(columns=10, cells=0)])
def test_pysolfcs_games_without_runs_get_single_cards(fcq, rules):
    flags = "--sequences-are-built-by", rules.built_by
    printed = "".join(as_pysolfc_asks(fcq, deal(number, rules), *flags) for number in range(1, 5))
    assert "solveable" in printed and set(re.findall(r"Move (\d+) cards", printed)) == {"1"}


def test_pysolfcs_exiled_kings_has_unlimited_runs_and_no_other_callers_does(fcq):
    board = deal(100001, Rules.of("citadel", empty_filled_by="kings"), "pysolfc")
    flags = "--sequences-are-built-by", "rank", "--empty-stacks-filled-by", "kings"
    assert "solveable" in as_pysolfc_asks(fcq, board, *flags)
    assert "could not" in fcq("fc-solve", "--freecells-num", 0, *flags, stdin=str(board)).stdout


def test_its_games_are_fc_solves(fcq):
    assert "could not" in fcq("fc-solve", "-g", "cruel", stdin=str(deal(1, Rules.of("cruel")))).stdout
    assert "Unknown game" in fcq("fc-solve", "-g", "penguin", status=255).stderr
