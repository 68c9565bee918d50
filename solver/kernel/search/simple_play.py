"""A player who follows rules of thumb, looks one step ahead and never takes a move back."""

from collections.abc import Mapping

import cython
from cython.cimports.fcq.solver.kernel.core.bits import fingerprint, scramble
from cython.cimports.fcq.solver.kernel.core.structs import ALL_CARDS, LONGEST_TRY, At, Choice, Position, Word
from cython.cimports.fcq.solver.kernel.games.freecell.steps import FreeCell
from cython.cimports.fcq.solver.kernel.games.freecell.weights import FreeCellWeights
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.games.simon import Simon, SimonWeights

from fcq.solver.model.rules import Rules


class SimplePlayer:
    choices: cython.pointer[Choice]
    seen: list[Word]  # the fingerprints of this try's positions
    steps: int
    luck: Word

    def __init__(self, rules: Rules, habits: Mapping[str, int], whim: int) -> None:
        """`habits` are weights, and up to `whim` is added to each score by chance."""
        self.game = Simon(rules) if rules.is_simon else FreeCell(rules)
        self.habits = (SimonWeights if rules.is_simon else FreeCellWeights)(habits, rules.cells)
        self.whim = whim

    def wins(self, board: bytes, tries: cython.int, enough: cython.int) -> int:
        """How many tries win a checked, packed board, up to `enough`. The same board has the same luck."""
        self.game.lay_out(cython.cast(cython.p_uchar, board))
        self.game.use_weights(self.habits)
        self.luck = 0
        won: cython.int = 0
        for _ in range(tries):
            position: Position = self.game.start
            at: At = cython.address(position)
            self.game.settle(at)
            self.steps = 0
            is_new(self, at)
            while at.home.twice != ALL_CARDS and self.steps < LONGEST_TRY and take_step(self, at):
                pass
            won += at.home.twice == ALL_CARDS
            if won == enough:
                break
        return won


@cython.cfunc
def take_step(player: SimplePlayer, at: At) -> cython.bint:
    """Take the step that looks best, of those that lead somewhere new."""
    game: Game = player.game
    choices: cython.pointer[Choice] = player.choices
    size: cython.int = game.list_choices(at, choices)
    index: cython.int
    for index in range(size):
        player.luck += 1
        choices[index].score += scramble(scramble(player.luck)) % player.whim
    before: Position = cython.cast(cython.pointer[Position], at)[0]
    while size:
        best: cython.int = 0
        for index in range(size):
            best = index if choices[index].score < choices[best].score else best
        game.play(at, choices[best].move)
        if is_new(player, at):
            return True
        cython.cast(cython.pointer[Position], at)[0] = before
        size -= 1
        choices[best] = choices[size]
    return False


@cython.cfunc
def is_new(player: SimplePlayer, at: At) -> cython.bint:
    mark: Word = fingerprint(at, player.game.shape.columns)
    step: cython.int
    for step in range(player.steps):
        if player.seen[step] == mark:
            return False
    player.seen[player.steps] = mark
    player.steps += 1
    return True
