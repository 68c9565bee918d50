"""Random positions of any game, from a new deal to nearly won."""

from dataclasses import replace

from fcq.solver.deals import deal
from fcq.solver.model.cards import foundation_cards

HARD_DEAL = 5750111804  # with no cells, it takes tens of millions of states


def position(rules, rng):
    """A deal with some low cards sent home and some others strewn about."""
    board = deal(rng.randrange(1, 10**6), rules)
    if rng.random() < 0.25:
        return board
    columns = [[*column] for column in board.columns]
    columns[0] += filter(None, board.cells)
    foundations = list(board.foundations)
    progress = rng.random()
    for pile, top in enumerate(foundations):
        wanted = 13 * (rng.random() < progress / 2) if rules.is_simon else rng.randint(0, int(13 * progress))
        if rules.laps and pile >= 4 and foundations[pile - 4] < 13:
            continue
        for card in foundation_cards("HCDS"[pile % 4], board.base)[top:wanted]:
            next(column for column in columns if card in column).remove(card)
            foundations[pile] += 1
    for _ in range(rng.randrange(30)):
        if source := rng.choice(columns):
            rng.choice(columns).append(source.pop())
    cells = [
        column.pop() if (column := rng.choice(columns)) and rng.random() < 0.5 else None for _ in board.cells
    ]
    return replace(
        board, columns=tuple(map(tuple, columns)), cells=tuple(cells), foundations=tuple(foundations)
    )
