"""Answers about single boards, as text: hints, and what the checking of records found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fcq.cli.reports.phrasing import (
    describe_move,
    game_in_brief,
    how_moves_were_read,
    moves_in_words,
    name_in_full,
)
from fcq.cli.terminal.writing import fold, plural, printable
from fcq.solver.model.rules import Rules
from fcq.solver.play.analysis import MARKS, Analysis
from fcq.solver.play.auditing import Audit
from fcq.solver.play.hints import TurningPoint
from fcq.solver.text.records import CLAIMS, Statement
from fcq.solver.text.standard import marked


def analysis_in_words(analysis: Analysis) -> str:
    played = analysis.played
    lines = [f"After {moves_in_words(played.moves)}:", ""] if played and played.moves else []
    lines.append(marked(analysis.board))
    dealt = f", from {analysis.numbering} deal {analysis.deal}" if analysis.deal else ""
    lines.append(f"Played as {analysis.board.rules.in_brief()}{dealt}.")
    if played and played.moves and not analysis.board.rules.is_simon:
        lines.append(how_moves_were_read(played.convention))
    lines += _verdict(analysis)
    if analysis.turning_point:
        lines += _how_it_was_lost(analysis, analysis.turning_point)
    if analysis.taking_back and (move := analysis.taking_back.move):
        lines.append("It can be won if a card may be taken back from the foundations, as with --take-back.")
        lines.append(f"That win starts: {describe_move(move, analysis.board)}.")
    if analysis.without_auto_play and (move := analysis.without_auto_play.move):
        lines.append("Only the automatic moves lose it: with them turned off, it can be won.")
        lines.append(f"That win starts: {describe_move(move, analysis.board)}.")
    if analysis.choices:
        order = list(MARKS)
        choices = sorted(analysis.choices, key=lambda choice: order.index(choice[1].verdict))
        lines += [
            "",
            *(f"{MARKS[after.verdict]:<10} {describe_move(move, analysis.board)}" for move, after in choices),
        ]
    elif analysis.choices is not None and not analysis.board.is_won():
        lines.append("There is no move left to make.")
    return "\n".join(lines) + "\n"


def _verdict(analysis: Analysis) -> Iterator[str]:
    outcome, move, length = analysis.hint
    if move and length:
        yield f"This game can be won, in {plural(length, 'move')} or fewer."
        yield f"{describe_move(move, analysis.board)}."
    elif outcome.verdict == "solved":
        yield "This game is won."
    elif outcome.verdict == "unsolvable":
        caveat = analysis.board.rules.caveat or ("with automatic moves" if analysis.without_auto_play else "")
        yield f"This game cannot be won{caveat and f' {caveat}'}: no line of play wins."
    elif outcome.limit:
        yield f"Undecided: the search was stopped by --max-{outcome.limit}; a higher limit may decide it."
    else:
        yield f"The search failed: {printable(outcome.error or '')}."


def _how_it_was_lost(analysis: Analysis, turn: TurningPoint) -> Iterator[str]:
    before, lost = turn
    if not lost or not analysis.played:
        yield "It was lost before the first move."
    elif before is None or analysis.last_chance is None:
        yield f"It was lost by move {lost}. A higher limit may tell whether it could ever be won."
    else:
        if before + 1 == lost:
            move = analysis.played.written_moves[before]
            yield f"Move {lost} lost it: {describe_move(move, analysis.last_chance)}."
        else:
            yield f"One of moves {before + 1} to {lost} lost it. A higher limit may tell which."
        if analysis.better:
            yield f"A winning move {before + 1} was: {describe_move(analysis.better, analysis.last_chance)}."


def audit_line(statement: Statement, line: int | None, found: Audit) -> str:
    """The rules are spelt out, since a verdict on another game than the reader expects would mislead."""
    name = name_in_full(statement.source, statement.deal, statement.numbering) or "the board"
    if board := statement.board:
        name += f" ({board.rules.in_brief()})"
    if found.status == "refuted":
        words = f"REFUTED: {found.detail}"
    else:
        words = "certified lost" if found.status == "certified" else f"stopped by --max-{found.detail}"
        words += f", {plural(found.positions, 'position')}"
    return f"{'' if line is None else f'line {line}: '}{name}: {words}\n"


@dataclass
class Audits:
    """What was checked, under which rules, and what was not."""

    statuses: Counter[str] = field(default_factory=Counter)
    rules: Counter[Rules] = field(default_factory=Counter)
    claims: Counter[str] = field(default_factory=Counter)

    def add(self, statement: Statement, found: Audit) -> None:
        is_bare_win = found.status == "unchecked" and statement.verdict == "solved"
        self.statuses["bare win" if is_bare_win else found.status] += 1
        self.claims.update(statement.claims)
        if statement.board and found.status != "unchecked":
            self.rules[statement.board.rules] += 1

    def __str__(self) -> str:
        counts = self.statuses
        text = "".join(
            fold(f"Checked {plural(count, 'record')} as {game_in_brief(rules)}")
            for rules, count in sorted(self.rules.items(), key=lambda each: game_in_brief(each[0]))
        )
        if claims := [
            f"`{name}` in {plural(count, 'record')}" for name in CLAIMS if (count := self.claims[name])
        ]:
            text += fold(f"Not checked: {', '.join(claims)}")
        parts = [f"{counts['certified']:,} certified lost", f"{counts['refuted']:,} refuted"]
        others = {
            "stopped": "stopped by a limit",
            "replayed": "replayed to a win",
            "bare win": "not checked (solved with no moves kept)",
            "unchecked": "not checked (no verdict)",
        }
        parts += [f"{counts[status]:,} {words}" for status, words in others.items() if counts[status]]
        return text + fold(f"{plural(counts.total(), 'record')}: {', '.join(parts)}")
