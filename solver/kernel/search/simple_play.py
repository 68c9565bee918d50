"""A player who follows rules of thumb, looks one step ahead and never takes a move back."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.hashing import fingerprint, scramble
from cython.cimports.fcq.solver.kernel.core.moves import Step
from cython.cimports.fcq.solver.kernel.core.position import At, Position, is_won
from cython.cimports.fcq.solver.kernel.games.game import Game
from cython.cimports.fcq.solver.kernel.search.structs import LONGEST_TRY


class SimplePlayer:
    steps: cython.pointer[Step]
    seen: list[Word]  # the fingerprints of this try's positions
    length: int
    draws: Word  # of random numbers, so far

    def __init__(self, game: Game, habits: object, noise: int) -> None:
        """`habits` are weights, and up to `noise` is added to each score by chance."""
        self.game, self.habits, self.noise = game, habits, noise

    def wins(self, board: bytes, tries: cython.int, enough: cython.int) -> int:
        """How many tries win a checked, packed board, up to `enough`. The same board has the same luck."""
        self.game.set_up(cython.cast(cython.p_uchar, board))
        self.game.use_weights(self.habits)
        self.draws = 0
        won: cython.int = 0
        for _ in range(tries):
            position: Position = self.game.start
            at: At = cython.address(position)
            self.game.settle(at)
            self.length = 0
            is_new(self, at)
            while not is_won(at) and self.length < LONGEST_TRY and take_step(self, at):
                pass
            won += is_won(at)
            if won == enough:
                break
        return won


@cython.cfunc
def take_step(player: SimplePlayer, at: At) -> cython.bint:
    """Take the step that looks best, of those that lead somewhere new."""
    game: Game = player.game
    steps: cython.pointer[Step] = player.steps
    size: cython.int = game.list_steps(at, steps)
    index: cython.int
    for index in range(size):
        player.draws += 1
        steps[index].score += scramble(scramble(player.draws)) % player.noise
    before: Position = cython.cast(cython.pointer[Position], at)[0]
    while size:
        best: cython.int = 0
        for index in range(size):
            best = index if steps[index].score < steps[best].score else best
        game.play(at, steps[best].move)
        if is_new(player, at):
            return True
        cython.cast(cython.pointer[Position], at)[0] = before
        size -= 1
        steps[best] = steps[size]
    return False


@cython.cfunc
def is_new(player: SimplePlayer, at: At) -> cython.bint:
    mark: Word = fingerprint(at, player.game.shape.columns)
    step: cython.int
    for step in range(player.length):
        if player.seen[step] == mark:
            return False
    player.seen[player.length] = mark
    player.length += 1
    return True
