"""The cards in the cells, each in its place."""

from dataclasses import replace

from fcq.solver.model.cards import Card
from fcq.solver.model.errors import BoardError
from fcq.solver.model.rules import Rules
from fcq.solver.text.boards.board_lines import BoardLines
from fcq.solver.text.boards.cures import other_rule
from fcq.solver.text.boards.lines.drawn import CARD_WIDTH
from fcq.solver.text.boards.lines.line import Line
from fcq.solver.text.boards.shapes import dealt_heights, new_deal, transposed
from fcq.solver.text.words import DELIMITER, split_words


def read_cells(found: BoardLines, rules: Rules) -> tuple[Card | None, ...]:
    if not (line := found.cells):
        return (None,) * rules.cells
    cells = _by_fields(line, rules) or _by_spacing(line, rules) or [word.card for word in line.words]
    if any(cells[rules.cells :]):
        sizes = f"{len(cells)} cells are listed but the game has {rules.cells}"
        raise BoardError(f"{line.where}: {sizes}; " + other_rule("cells", len(cells)))
    if len(cells) > max(rules.cells, 1):
        found.notes.append(f"{line.where} lists {len(cells)} cells, but the game has {rules.cells}")
    return (*cells, *[None] * rules.cells)[: rules.cells]


def with_dealt_cells(found: BoardLines, rules: Rules) -> BoardLines:
    """Where a game deals cards to its cells, a line with just so many, beside a new deal, is the cells."""
    lines, dealt, heights = found.written, new_deal(rules).cells, dealt_heights(rules)
    for line in lines[-1:] + lines[:1] if any(dealt) and not found.cells else ():
        rest = [len(other.cards) for other in lines if other is not line]
        if rest in (heights, transposed(heights)) and len(line.cards) == sum(map(bool, dealt)):
            cards = iter(line.cards)
            body = " ".join(str(next(cards)) if card else "-" for card in dealt)
            cells = line if line.has_marks else replace(line, body=body, words=split_words(body))
            found.notes.append(f"took the cards left over on {line.where} to be in the cells")
            return replace(found, cells=cells, body=[other for other in found.body if other is not line])
    return found


def _by_fields(line: Line, rules: Rules) -> list[Card | None]:
    """An empty field between commas or tabs is an empty cell."""
    fields = [split_words(field) for field in DELIMITER.split(line.body)]
    if DELIMITER.match(line.body) and len(fields) != rules.cells:
        del fields[0]  # it only parts the label from the cells
    if len(fields) < 2 or any(fields[rules.cells :]) or any(len(words) > 1 for words in fields):
        return []
    return [words[0].card if words else None for words in fields[: rules.cells]]


def _by_spacing(line: Line, rules: Rules) -> list[Card | None]:
    cards = {word.end / CARD_WIDTH - 1: word.card for word in line.words}
    fit = all(card and cell in range(rules.cells) for cell, card in cards.items())
    return [cards.get(cell) for cell in range(rules.cells)] if fit else []
