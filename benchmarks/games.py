"""Run fcq beside Debian's fc-solve on each game that both play.

fc-solve runs with the flags whose losses can be trusted, and with the preset that did best in a trial on
other deals, both at 200,000 iterations; the one that decides more is shown. A preset's losses do not
count. fcq stops at 200,000 states. Deals that fc-solve cannot read, with over 20 cards in a column, are
passed over. A verdict on which the two disagree goes to standard error.
"""

import itertools
import json
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from measuring import SOLVE, print_head, print_row, run

from fcq.solver import Board, Rules, deal
from fcq.solver.model.games import FC_SOLVES_GAMES

LIMIT = 200_000
MOST_COLUMNS, MOST_CARDS = 10, 20  # in Debian's build
TRIAL_DEALS, FIRST_TRIAL_DEAL = 12, 1_000_001
PRESETS = ("looking-glass", "amateur-star", "tea-for-two", "video-editing")
# The FreeCell presets play Simple Simon too, but send single cards home, so their wins are false.
SIMON_PRESETS = ("the-last-mohican", "sand-stone")
PLAYABLE = [game for game in FC_SOLVES_GAMES if Rules.of(game).columns <= MOST_COLUMNS]


class Result(NamedTuple):
    flags: str
    verdicts: list[str | None]
    seconds: float

    @property
    def decided(self) -> int:
        return sum(map(bool, self.verdicts))


def oracle_flags(rules: Rules) -> str | None:
    if rules.is_simon:
        return None
    moves = "01ABCDE" if rules.sequence_move == "limited" else "0123456789ABCDE"
    return f"--method a-star -to {moves}" + (" -sp r:tf" if rules.decks == 1 else "")


def boards_from(first: int, rules: Rules, number: int) -> list[Board]:
    boards = (deal(each, rules) for each in itertools.count(first))
    return list(itertools.islice((one for one in boards if max(map(len, one.columns)) <= MOST_CARDS), number))


def run_peer(boards: list[Board], flags: str, most_undecided: int) -> Result | None:
    """None once it has left so many deals undecided that it cannot be the best."""
    rules = boards[0].rules
    loss = "unsolvable" if flags == oracle_flags(rules) else None
    verdicts, seconds = [], 0.0
    for board in boards:
        one = run(
            "fc-solve", "-g", rules.game, *flags.split(), "-sel", "-mi", LIMIT, "-m", "-", stdin=str(board)
        )
        is_won, is_lost = "is solveable" in one.output, "could not solve" in one.output
        verdicts.append("solved" if is_won else loss if is_lost else None)
        seconds += one.seconds
        if verdicts.count(None) > most_undecided:
            return None
    return Result(flags, verdicts, seconds)


def best_peer(boards: list[Board], contenders: list[str]) -> Result:
    results: list[Result] = []
    for flags in contenders:
        most_decided = max((result.decided for result in results), default=0)
        results += filter(None, [run_peer(boards, flags, len(boards) - most_decided)])
    return max(results, key=lambda result: (result.decided, -result.seconds))


def run_fcq(boards: list[Board]) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        for number, board in enumerate(boards):
            Path(folder, f"{number}.txt").write_text(str(board))
        flags = ["-g", boards[0].rules.game, "--layout", "columns", "--max-states", LIMIT]
        result = run(*SOLVE, folder, *flags, "--format", "jsonl")
    verdicts = [json.loads(line)["verdict"] for line in result.output.splitlines()]
    return Result("", [None if verdict == "undecided" else verdict for verdict in verdicts], result.seconds)


def compare(rules: Rules, number: int) -> None:
    presets = [f"-l {name}" for name in (SIMON_PRESETS if rules.is_simon else PRESETS)]
    preset = best_peer(boards_from(FIRST_TRIAL_DEAL, rules, TRIAL_DEALS), presets)
    contenders = [preset.flags]
    if oracle := oracle_flags(rules):  # the likelier one goes first, so that the other can stop early
        contenders.insert(rules.decks == 2 or preset.decided == TRIAL_DEALS, oracle)
    boards = boards_from(1, rules, number)
    peer, ours = best_peer(boards, contenders), run_fcq(boards)
    for board, theirs, verdict in zip(boards, peer.verdicts, ours.verdicts, strict=True):
        if theirs and verdict and theirs != verdict:
            click.echo(f"fcq says {verdict} and `{peer.flags}` says {theirs} of\n{board}", err=True)
    print_row(
        [
            rules.game,
            f"`{peer.flags}`",
            peer.decided,
            ours.decided,
            f"{peer.seconds:.1f}",
            f"{ours.seconds:.1f}",
        ]
    )


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(PLAYABLE))
@click.option("--deals", default=500, show_default=True, help="How many deals of each game.")
def main(games: tuple[str, ...], deals: int) -> None:
    print_head("Game", "fc-solve's flags", "fc-solve decided", "fcq decided", "fc-solve, s", "fcq, s")
    for game in games or PLAYABLE:
        compare(Rules.of(game), deals)


if __name__ == "__main__":
    main()
