"""With no flags, the answer is about the board, the rules and the deals that were meant, or there is none."""

import csv
import json
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from endgames import BUILT_BY, EMPTY_FILLED_BY, SEQUENCE_MOVE
from positions import position
from programs import need

from fcq.solver import Rules, checker, deal, parse_board
from fcq.solver.model.errors import RulesError
from fcq.solver.model.games import GAMES
from fcq.solver.model.rules import RULES
from fcq.solver.text.standard import marked

DATA = Path(__file__).parents[1] / "data"
BAKERS = deal(10, Rules.of("bakers_game"))


@pytest.fixture(autouse=True)
def _beside_the_answers(monkeypatch):
    monkeypatch.chdir(DATA / "answers")


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


def rules_of(record):
    return Rules.of(record["game"], **record["rules"])


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("lost-1-cell.jsonl", Rules(cells=1)),
        ("bakers-game.csv", BAKERS.rules),
        ("titled-bakers-game.txt", BAKERS.rules),
    ],
)
def test_a_file_is_played_by_its_own_rules(fcq, name, rules):
    for command in (["solve", "--format", "jsonl"], ["hint", "--format", "json"]):
        (record,) = records(fcq(*command, name))
        assert (record["verdict"], rules_of(record)) == ("unsolvable", rules)


def test_a_job_and_a_list_of_deals_take_their_files_rules(fcq, worker):
    (record,) = records(fcq("submit", "lost-1-cell.jsonl", "--wait", "--format", "jsonl"))
    assert (record["verdict"], rules_of(record)) == ("unsolvable", Rules(cells=1))
    for command in (["solve"], ["submit", "--wait"]):
        (summary,) = records(fcq(*command, "--deals", "@lost-1-cell.csv", "--summary", "--format", "json"))
        assert (summary["unsolvable"], summary["total"], rules_of(summary)) == (15, 15, Rules(cells=1))


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", Rules(game="bakers_game", cells=2, take_back=True)),
        ("--freecells-num 3", Rules(game="bakers_game", cells=3, take_back=True)),
        ("--no-take-back", Rules(game="bakers_game", cells=2)),
        ("--game forecell", Rules(game="forecell", cells=2, take_back=True)),
    ],
)
@pytest.mark.parametrize("printer", ["deal 10", "solve --deals 10 --format jsonl"])
def test_a_flag_overrides_only_the_rule_that_it_names(fcq, printer, flags, rules):
    text = fcq(*printer.split(), "-g", "bakers_game", "--freecells-num", 2, "--take-back").stdout
    (record,) = records(fcq("solve", "-", *flags.split(), "--max-states", 1, "--format", "jsonl", stdin=text))
    assert rules_of(record) == rules


def test_a_line_of_cells_never_sets_their_number(fcq):
    assert parse_board(str(deal(1, Rules(cells=2)))) == deal(1)
    refusal = fcq("solve", "-", stdin=str(deal(11982, Rules(cells=5))), status=2).stderr
    assert "give --freecells-num 5, or --game, or --freecells-num 4" in refusal


@pytest.mark.parametrize(
    ("title", "read"),
    [
        ("Game: Baker's Game", BAKERS.rules),
        ("# game = bakers_game, 2 cells", Rules(game="bakers_game", cells=2)),
        ("Rules: 1 cell", Rules(cells=1)),
        ("Game: FreeCell #10", Rules()),
        ("Game: 10", Rules()),
        ("A cruel one, from a fan", Rules()),
        ("Game: Klondike", "unknown game 'klondike'"),
        ("Baker's Game, deal 10", "give --game bakers_game, or --game freecell"),
        ("Freecells: 2", "give --freecells-num 2, or --freecells-num 4"),
        ("Game: fan\nGame: cruel", "two sets of rules"),
        ("# Rules: cels=2", "did you mean 'cells'"),
    ],
)
def test_a_title_names_the_rules_or_leaves_them_alone_or_is_refused(fcq, title, read):
    text = title + "\n" + str(BAKERS).split("\n", 2)[2]
    result = fcq("solve", "-", "--format", "jsonl", stdin=text, status=2 * isinstance(read, str))
    assert read in result.stderr if isinstance(read, str) else rules_of(*records(result)) == read


def test_a_mark_above_holds_for_the_boards_that_follow(fcq):
    text = f"Game: bakers_game\n{deal(1)}\n{deal(2)}\nGame: freecell\n{deal(3)}"
    found = records(fcq("solve", "-", "--format", "jsonl", stdin=text))
    assert [each["game"] for each in found] == ["bakers_game", "bakers_game", "freecell"]
    between = f"{deal(1)}Game: bakers_game\n{deal(2)}"
    assert "the board above or below" in fcq("solve", "-", stdin=between, status=2).stderr


def test_mixed_rules_are_each_played_here_and_refused_by_a_job(fcq, queue):
    text = marked(BAKERS) + marked(deal(10))
    report = json.loads(fcq("solve", "-", "--format", "json", stdin=text).stdout)
    assert [each["verdict"] for each in report["results"]] == ["unsolvable", "solved"]
    assert (report["summary"]["game"], report["summary"]["rules"]) == (None, None)
    (row,) = csv.DictReader(fcq("solve", "-", "--summary", "--format", "csv", stdin=text).stdout.splitlines())
    assert (row["game"], row["built_by"], row["cells"]) == ("", "", "4")
    assert "(bakers_game)" in fcq("solve", "-", "--no-moves", stdin=text).stdout
    assert "game is freecell here, and bakers_game before" in fcq("submit", "-", stdin=text, status=2).stderr
    assert not queue.names()


def test_the_drop_in_heeds_only_its_flags_and_fc_solve_reads_a_marked_deal(fcq):
    assert "This game is solveable" in fcq("fc-solve", "-m", stdin=marked(BAKERS)).stdout
    need("fc-solve")
    real = subprocess.run(["fc-solve", "-m", "-"], input=marked(BAKERS), capture_output=True, text=True)
    assert "This game is solveable" in real.stdout


def any_rules(game, chance):
    changes = {
        "cells": chance.randint(0, 12),
        "columns": chance.randint(4, 20),
        "decks": chance.randint(1, 2),
        "built_by": chance.choice(BUILT_BY[game == "simple_simon" :]),
        "sequence_move": chance.choice(SEQUENCE_MOVE),
        "empty_filled_by": chance.choice(EMPTY_FILLED_BY),
        "take_back": True,
        "base_rank": chance.randint(1, 13),
        "reserve": True,
        "up_or_down": True,
    }
    try:
        return Rules.of(game, **{name: value for name, value in changes.items() if chance.random() < 0.3})
    except RulesError:
        return any_rules(game, chance)


def flags_of(rules):
    flags = ((RULES[name].flag, value) for name, value in rules.to_json().items() if value is not False)
    return ["-g", rules.game, *(flag if value is True else f"{flag}={value}" for flag, value in flags)]


@pytest.mark.parametrize("game", GAMES)
def test_whatever_fcq_prints_reads_back_as_itself(fcq, game):
    chance, limit = random.Random(game), ("--max-states", 300)

    def read(text, *what):
        found = records(fcq("solve", *(what or "-"), "--max-states", 1, "--format", "jsonl", stdin=text))
        return [parse_board(each["board"], rules_of(each)) for each in found]

    is_rare = Rules.of(game).special_rules or game in ("freecell", "penguin", "simple_simon")
    for rules in [Rules.of(game)] * bool(is_rare) + [any_rules(game, chance)]:
        numbering, number = chance.choice(["microsoft", "pysolfc", "random"]), chance.randrange(1, 2**33)
        dealt = [deal(number, rules, numbering), deal(number + 1, rules, numbering)]
        flags = [*flags_of(rules), "--numbering", numbering]
        assert read(fcq("deal", number, *flags).stdout) == dealt[:1]
        table = fcq("solve", "--deals", f"{number}-{number + 1}", *flags, *limit, "--format", "csv").stdout
        assert read(table, "--deals", "@-") == dealt

        boards = [dealt[0], position(rules, chance), position(rules, chance)]
        for form in ("", "--positions --auto-play --notation", "--format jsonl", "--format json"):
            printed = fcq("solve", "-", *limit, *form.split(), stdin="".join(map(marked, boards))).stdout
            assert read(printed) == boards, form
        for form in ("text", "json"):
            assert (
                read(fcq("hint", "-", "--max-states", 1, "--format", form, stdin=marked(boards[1])).stdout)
                == boards[1:2]
            )


@pytest.mark.parametrize("case", ["headed-sections", "headed-sections-later", "sections-in-comments"])
def test_headed_sections_are_read_as_their_position(case):
    text, meant = ((DATA / "reports" / f"{case}.{ending}").read_text() for ending in ("txt", "board"))
    assert parse_board(text) == parse_board(meant)


def test_cells_and_foundations_under_rows_are_not_taken_for_rows(fcq):
    lines = (DATA / "reports/sections-in-comments.txt").read_text().splitlines()
    bare = "\n".join(line for line in lines if not line.startswith("#"))
    assert "may be the foundations or the cells" in fcq("solve", "-", stdin=bare, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("seven-columns-in-rows.txt", "read as rows, the board has 7 columns"),
        ("../boards/one-line-deal-order.txt", "give --layout rows"),
        ("../reports/planning-problem.pddl", "no board in a form that fcq reads"),
        ("--deals @two-columns.csv", "a second column"),
        ("--deals @../reports/deals-second-column.txt", "a second column"),
        ("--deals @thousands-no-break-space.txt", "write 11982, or '11, 982'"),
        ("--deals @thousands-comma.txt", "write 11982, or '11, 982'"),
        ("--deals 11,982", "write 11982, or '11, 982'"),
        ("--deals @../reports/deals-thousands-marks.txt", "write 41331, or"),
        ("--deals @first-line-has-deals.txt", "line 1: 'Lost: 11982, 146692' has words"),
        ("--deals @../reports/deals-verdict-words.txt", "line 1: '41020 won' has words"),
        ("--deals @../reports/deals-verdict-words-long.txt", "line 1: '41020 won' has words"),
        ("--deals @../reports/deals-verdict-words-some.txt", "line 1: '41020 won' has words"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(fcq, arguments, cause):
    result = fcq("solve", *arguments.split(), status=2)
    assert result.stdout == "" and cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "solved", "lost"),
    [
        ("seven-columns-in-rows.txt --stacks-num 7", 0, 1),
        ("--deals @thousands-apostrophe.txt", 0, 1),
        ("--deals 11 --deals 982", 2, 0),
        ("--deals 11980-11984,11982-11986", 6, 1),
        ("--deals 11980-11984 --deals 11982-11986", 6, 1),
        ("../reports/json-in-fence.md", 1, 0),
        ("../reports/filled-by-all.board --empty-stacks-filled-by all", 1, 0),
    ],
)
def test_what_has_one_reading_is_solved_and_counts_once(fcq, arguments, solved, lost):
    (summary,) = records(fcq("solve", *arguments.split(), "--summary", "--format", "json"))
    assert (summary["solved"], summary["unsolvable"], summary["total"]) == (solved, lost, solved + lost)


def test_an_answer_names_the_game_and_the_numbering(fcq):
    assert "Played as freecell, from microsoft deal 146692." in fcq("hint", "--deal", 146692).stdout
    assert records(fcq("hint", "--deal", 146692, "--format", "json"))[0]["numbering"] == "microsoft"
    assert fcq("solve", "--deals", 146692).stdout.startswith("microsoft deal 146692 (freecell): unsolvable")
    assert (
        "Boards: microsoft deals 40001-40005\nGame: freecell" in fcq("solve", "--deals", "40001-40005").stdout
    )
    assert "the numbering is microsoft" in fcq("deal", 146692).stderr


@pytest.mark.parametrize(
    "command",
    [
        *("hint", "hint --format json", "solve", "solve --no-moves", "solve --summary"),
        *(f"solve --format {form} {more}" for form in ("json", "csv", "html") for more in ("", "--summary")),
    ],
)
def test_each_verdict_of_cruel_without_redeals_says_so(fcq, command):
    assert "without redeals" in " ".join(
        fcq(*command.split(), "../reports/cruel.board", "-g", "cruel", "--redeals", 0).stdout.split()
    )


def test_a_win_rate_belongs_to_the_cells_beside_it(fcq, worker):
    fcq("submit", "--deals", "1-10", "--freecells-num", 2, "--fewest-cells", "--name", "few", "--wait")
    for command in (["table", "few"], ["results", "few", "--summary"]):
        (row,) = csv.DictReader(fcq(*command, "--format", "csv").stdout.splitlines())
        assert (row["cells"], row["win_rate"]) == ("12", "1.0")
        assert records(fcq(*command, "--format", "jsonl"))[0]["rules"]["cells"] == 12
        assert "cells 12" in fcq(*command).stdout


@pytest.mark.parametrize("command", ["solve", "submit --wait"])
def test_a_list_that_an_undecided_board_may_belong_in_exits_3(fcq, worker, command):
    flags = (*command.split(), "--deals", "11980-11984", "--max-states", 1000, "--format", "csv")
    assert "1 undecided board may belong" in fcq(*flags, "--only", "unsolvable", status=3).stderr
    assert "11982" in fcq(*flags, "--only", "unsolvable", "--only", "undecided").stdout


def test_a_pick_that_passed_over_an_undecided_board_exits_3(fcq):
    text = f"{deal(11982)}{deal(1941)}"
    assert "may be incomplete" in fcq("pick", "expert", "-", "--max-states", 9, stdin=text, status=3).stderr


@pytest.mark.parametrize("form", ["json", "html", "text"])
def test_sigterm_ends_a_report_properly(start_fcq, wait_until, form):
    listed = ["--summary"] * (form == "text") or ["--only", "unsolvable"]
    process = start_fcq("solve", "--deals", "1-100000000", "--format", form, *listed)

    def is_handled():
        caught = Path(f"/proc/{process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
        return int(caught, 16) >> signal.SIGTERM - 1 & 1

    wait_until(is_handled) if sys.platform == "linux" else time.sleep(2)
    process.terminate()
    process.terminate()  # as `timeout` does, by way of the process group
    output = process.communicate()[0]
    assert process.returncode == 143
    assert json.loads(output)["summary"]["pending"] if form == "json" else "pending" in output
    assert form != "html" or output.rstrip().endswith("</html>")


def test_a_deal_that_json_would_round_is_a_string(fcq):
    number = 12345678901234567891
    report = fcq("solve", "--deals", f"{2**53},{number}", "--numbering", "pysolfc", "--format", "json").stdout
    found = json.loads(report)
    assert [each["deal"] for each in found["results"]] == [2**53, str(number)]
    assert {each["deal"] for each in found["summary"]["hardest"]} == {2**53, str(number)}
    for text in (report, report.replace(f'"{number}"', str(number))):
        assert "2 replayed to a win" in fcq("certify", "-", stdin=text).stdout


@pytest.mark.parametrize(
    ("case", "flags", "said"),
    [
        ("every-card-goes-home", "", "A win in 29 moves, and 52 automatic ones.\n.*greedy"),
        ("cells-close-up", "", "A win in 95 moves.\n.*cells that close up"),
        ("tenth-column-zero", "--stacks-num 10 --freecells-num 2", "A win in 83 moves.\n$"),
    ],
)
def test_verify_tries_the_other_conventions_and_says_which_won(fcq, case, flags, said):
    board, moves = (DATA / "reports" / f"{case}.{ending}" for ending in ("board", "txt"))
    assert re.match(said, fcq("verify", board, moves, *flags.split()).stdout)
    cut = moves.read_text().rstrip()[:-12]
    assert "Not a win" in fcq("verify", board, "-", *flags.split(), stdin=cut, status=1).stdout


def test_moves_among_other_fields_get_no_verdict(fcq):
    board, moves = (DATA / "reports" / f"moves-among-fields.{ending}" for ending in ("board", "txt"))
    assert "other fields before its moves" in fcq("verify", board, moves, status=2).stderr
    assert "A win in 100" in fcq("verify", board, "-", stdin=moves.read_text().split(",")[2]).stdout


def test_optimal_is_true_only_of_the_moves_given_and_says_what_it_counts(fcq):
    flags = "--stacks-num 4 --freecells-num 1 --take-back --auto-play --optimal --format jsonl"
    (record,) = records(fcq("solve", "auto-not-shortest.txt", *flags.split()))
    assert (record["lower_bound"], record["optimal"]) == (27, len(record["moves"]) == 27)
    assert "automatic ones included" in record["optimal_counts"]
    flags = "--stacks-num 5 --freecells-num 2 --optimal --auto-play"
    assert (
        "shortest, counting automatic moves"
        in fcq("solve", "auto-fewer-own-moves.txt", *flags.split()).stdout
    )


@pytest.mark.parametrize(
    ("name", "bare_status", "status", "said"),
    [
        ("unknown-game", 2, 2, "Simple_Simon"),
        ("duplicate-key", 2, 2, "twice"),
        ("extra-cell-slots", 2, 2, "cells"),
        ("lost-1-cell", 0, 0, "columns 8, cells 1"),
        ("results-key", 1, 2, "ine 2"),
        ("win-without-moves", 3, 3, "checked"),
        ("false-claims", 3, 0, "checked"),
    ],
)
def test_the_checkers_say_what_they_checked(fcq, name, bare_status, status, said):
    source = Path(checker.__file__).with_name("checker.py")
    bare = subprocess.run([sys.executable, "-I", source, f"{name}.jsonl"], capture_output=True, text=True)
    assert bare.returncode == bare_status and said in bare.stdout + bare.stderr
    assert said in fcq("certify", f"{name}.jsonl", status=status).output


def test_certify_names_the_claims_that_it_did_not_check(fcq):
    said = fcq("certify", "false-claims.jsonl").stdout
    assert "Not checked: `optimal` in 1 record" in said and "`fewest_cells` in 1 record" in said
    both = Path("win-without-moves.jsonl").read_text() + Path("lost-1-cell.jsonl").read_text()
    assert "1 not checked" in fcq("certify", "-", stdin=both).stdout


def test_the_checker_knows_every_game():
    assert set(checker.GAMES) == set(GAMES)


def test_a_record_is_a_win_under_its_own_rules(fcq):
    assert fcq("verify", "won-5-cells.jsonl", "won-5-cells.jsonl").stdout.startswith("A win")
    assert parse_board(Path("won-5-cells.jsonl").read_bytes()).rules == Rules(cells=5)
