"""The cells and the foundations."""

from collections import Counter

from fcq.solver.cards import ACE, KING, SUITS, Card
from fcq.solver.errors import BoardError
from fcq.solver.reading.lines import Line
from fcq.solver.reading.words import DELIMITER, Word, split_words
from fcq.solver.rules import Rules

CELL_WIDTH = 4  # fc-solve prints each cell right-aligned in this many characters


def read_cells(line: Line | None, rules: Rules, notes: list[str]) -> tuple[Card | None, ...]:
    if line is None:
        return (None,) * rules.cells
    cells = _placed_by_fields(line, rules) or _placed_by_spacing(line.words, rules)
    cells = cells or [word.card for word in line.words]
    if any(cells[rules.cells :]):
        raise BoardError(
            f"{line.where}: {len(cells)} cells are listed but the game has {rules.cells}; "
            f"give --freecells-num {len(cells)}, or --game"
        )
    if len(cells) > max(rules.cells, 1):
        notes.append(f"{line.where} lists {len(cells)} cells, and the game is played with {rules.cells}")
    return (*cells, *[None] * rules.cells)[: rules.cells]


def _placed_by_fields(line: Line, rules: Rules) -> list[Card | None]:
    """An empty field between commas or tabs is an empty cell."""
    fields = [split_words(field) for field in DELIMITER.split(line.body)]
    if DELIMITER.match(line.body) and len(fields) != rules.cells:
        del fields[0]  # it only parts the label from the cells
    if len(fields) < 2 or any(fields[rules.cells :]) or any(len(words) > 1 for words in fields):
        return []
    return [words[0].card if words else None for words in fields[: rules.cells]]


def _placed_by_spacing(words: list[Word], rules: Rules) -> list[Card | None]:
    if not all(word.card and word.end % CELL_WIDTH == 0 for word in words):
        return []
    cards = {word.end // CELL_WIDTH - 1: word.card for word in words}
    return [cards.get(cell) for cell in range(rules.cells)] if all(at < rules.cells for at in cards) else []


def read_foundations(line: Line | None, in_play: Counter[Card], rules: Rules) -> tuple[int, ...]:
    """The top of each pile, in the order of `Board.foundations`."""
    tops = [0] * (4 * rules.decks)
    if line is None:
        return tuple(tops)
    for first, suit in enumerate(SUITS):
        mentions = [
            (word.text, word.card.rank) for word in line.words if word.card and word.card.suit == suit
        ]
        home = KING * rules.decks - sum(count for card, count in in_play.items() if card.suit == suit)
        ranks = _ranks(mentions, home)
        if len(ranks) > rules.decks:  # every card is listed, or else the last mention wins, as in fc-solve
            ranks = piles_of(ranks, rules.decks) or ranks[-rules.decks :]
        if rules.is_simon:  # PySolFC may name a finished suit by its ace
            ranks = [KING if rank == ACE and home >= KING else rank for rank in ranks]
        for deck, rank in enumerate(ranks):
            tops[first + 4 * deck] = rank
    return tuple(tops)


def _ranks(mentions: list[tuple[str, int]], home: int) -> list[int]:
    """`H-0` is an empty pile. So are `H0` and `0H`, unless the suit has a ten's worth of cards at home."""
    zeros = [rank == 10 and "0" in text and "10" not in text for text, rank in mentions]
    home -= sum(rank for (_, rank), zero in zip(mentions, zeros, strict=True) if not zero)
    ranks = []
    for (text, rank), zero in zip(mentions, zeros, strict=True):
        if zero:
            rank = 10 if home in (10, 20) and "-" not in text else 0
            home -= rank
        ranks.append(rank)
    return ranks


def piles_of(ranks: list[int], decks: int) -> list[int] | None:
    """The tops of the piles that cards of one suit make, or None if they don't make piles from the ace up."""
    tops = [0] * decks
    for rank in sorted(ranks):
        if rank - 1 not in tops:
            return None
        tops[tops.index(rank - 1)] = rank
    return tops
