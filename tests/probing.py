"""Looking at the kernel's positions from Python."""

from collections import defaultdict

from fcq.solver.kernel.families import classes_for
from fcq.solver.kernel.games.freecell.relaxation import Relaxation
from fcq.solver.kernel.probe import Probe
from fcq.solver.model.board import sound_board
from fcq.solver.packing import pack_board, unpack_board
from fcq.solver.weights.plans import plan_name_for, plan_of


def probe_for(rules, game=None):
    classes = classes_for(rules)
    game = game or classes.game()
    weights = plan_of(plan_name_for(rules)).complete
    return Probe(game, classes.keys(game), classes.weights(weights))


def reachable(probe, root, most):
    """Positions by their keys, breadth first, up to so many."""
    found, waiting = {probe.key(root): root}, [root]
    for position in waiting:
        for after in probe.successors(position):
            if len(found) < most and found.setdefault(probe.key(after), after) is after:
                waiting.append(after)
    return found


def in_order(board):
    """The one board that stands for every order of the columns, the cells and a suit's foundations."""
    cells = sorted(board.cells, key=lambda card: card or (0,))
    piles = [sorted(board.foundations[suit::4]) for suit in range(4)]
    foundations = [rank for deck in zip(*piles, strict=True) for rank in deck]
    return sound_board(
        board.rules, tuple(sorted(board.columns)), tuple(cells), tuple(foundations), board.base
    )


def weights_for(rules):
    return classes_for(rules).weights(plan_of("freecell").complete)


def relaxed_probe(board, pinned=0):
    """A probe of a relaxation that is set up for the board, its game, and its exact keys."""
    game = Relaxation(board.rules, pinned)
    keys = classes_for(board.rules).keys(game)
    probe = Probe(game, keys, weights_for(board.rules))
    probe.start(pack_board(board))
    return probe, game, keys


def winnable_among(probe, positions, rules):
    """The keys of those that lead to a win, of positions that lead only to each other."""
    parents, winnable = defaultdict(list), []
    for key, position in positions.items():
        if unpack_board(probe.board(position), rules).is_won():
            winnable.append(key)
        for after in probe.successors(position):
            parents[probe.key(after)].append(key)
    for key in winnable:
        winnable += parents.pop(key, ())
    return set(winnable)
