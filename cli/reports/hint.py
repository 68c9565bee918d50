"""What `fcq hint` found, for a player or for a program."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from fcq.cli.reports.phrases.records import describe_move
from fcq.cli.terminal.writing import plural, printable
from fcq.solver.model.board import Board
from fcq.solver.model.moves import Move
from fcq.solver.model.outcome import Outcome
from fcq.solver.play.hints import Blame, Hint

MARKS = {"solved": "winning", "undecided": "undecided", "failed": "undecided", "unsolvable": "losing"}


class Advice(NamedTuple):
    board: Board  # after the moves played
    played: Sequence[Move] | None  # None without --played
    hint: Hint
    choices: list[tuple[Move, Outcome]] | None = None
    blame: Blame | None = None
    last_chance: Board | None = None  # the last position known to be winnable
    better: Move | None = None  # a winning move there


def advice_in_json(advice: Advice) -> dict[str, Any]:
    hint, blame = advice.hint, advice.blame
    fields: dict[str, Any] = {
        "verdict": hint.outcome.verdict,
        "limit": hint.outcome.limit,
        "board": str(advice.board),
        "move": hint.move and hint.move.to_json(),
        "length": hint.length,
    }
    if hint.outcome.verdict == "failed":
        fields["error"] = hint.outcome.error
    if advice.choices is not None:
        fields["choices"] = [
            move.to_json() | {"mark": MARKS[after.verdict]} for move, after in advice.choices
        ]
    if advice.played is not None:
        fields["lost_after"] = blame and blame.lost_after
        fields["winnable_after"] = blame and blame.winnable_after
        fields["better"] = advice.better and advice.better.to_json()
    return fields


def advice_in_words(advice: Advice) -> str:
    lines = [f"After {plural(len(advice.played), 'move')}:", "", str(advice.board)] if advice.played else []
    lines += _verdict(advice)
    if advice.blame:
        lines += _blame(advice, advice.blame)
    if advice.choices:
        order = list(MARKS)
        choices = sorted(advice.choices, key=lambda choice: order.index(choice[1].verdict))
        lines += [
            "",
            *(f"{MARKS[after.verdict]:<10} {describe_move(move, advice.board)}" for move, after in choices),
        ]
    elif advice.choices is not None and not advice.board.is_won():
        lines.append("There is no move left to make.")
    return "\n".join(lines) + "\n"


def _verdict(advice: Advice) -> Iterator[str]:
    outcome, move, length = advice.hint
    if move and length:
        yield f"This game can be won, in {plural(length, 'move')} or fewer."
        yield f"{describe_move(move, advice.board)}."
    elif outcome.verdict == "solved":
        yield "This game is won."
    elif outcome.verdict == "unsolvable":
        yield "This game cannot be won: no line of play wins."
    elif outcome.limit:
        yield f"Undecided: the search was stopped by --max-{outcome.limit}; a higher limit may decide it."
    else:
        yield f"The search failed: {printable(outcome.error or '')}."


def _blame(advice: Advice, blame: Blame) -> Iterator[str]:
    before, lost = blame
    if not lost or not advice.played:
        yield "It was lost before the first move."
    elif before is None or advice.last_chance is None:
        yield f"It was lost by move {lost}. A higher limit may tell whether it could ever be won."
    else:
        if before + 1 == lost:
            yield f"Move {lost} lost it: {describe_move(advice.played[before], advice.last_chance)}."
        else:
            yield f"One of moves {before + 1} to {lost} lost it. A higher limit may tell which."
        if advice.better:
            yield f"A winning move {before + 1} was: {describe_move(advice.better, advice.last_chance)}."
