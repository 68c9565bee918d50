"""Playing by chance, with no going back, to grade a board."""

import cython
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.hashing import scramble
from cython.cimports.fcq.solver.kernel.piles.game import PileGame
from cython.cimports.fcq.solver.kernel.piles.scoring import PileWeights
from cython.cimports.fcq.solver.kernel.piles.structs import Packed, Piles
from cython.cimports.fcq.solver.kernel.search.structs import LONGEST_TRY


class PilePlayer:
    """As `rollouts.SimplePlayer`: it takes the step that looks best, of those that lead somewhere new."""

    moves: cython.pointer[Packed]
    draws: Word  # of random numbers, so far

    def __init__(self, game: PileGame, habits: PileWeights, noise: int) -> None:
        self.game, self.habits, self.noise = game, habits, noise

    def wins(self, board: bytes, tries: cython.int, enough: cython.int) -> int:
        position = cython.declare(Piles)
        at: cython.pointer[Piles] = cython.address(position)
        self.draws = won = 0
        for _ in range(tries):
            self.game.set_up(cython.cast(cython.p_uchar, board), at)
            self.game.settle(at)
            seen = {self.game.fingerprint(at, False)}
            while not self.game.is_won(at) and len(seen) < LONGEST_TRY and take_step(self, at, seen):
                seen.add(self.game.fingerprint(at, False))
            won += self.game.is_won(at)
            if won == enough:
                break
        return won


@cython.cfunc
@cython.exceptval(-1)
def take_step(player: PilePlayer, at: cython.pointer[Piles], seen: set[Word]) -> cython.int:
    before: Piles = at[0]
    has_moved: cython.bint = False
    best: cython.int = 0
    index: cython.int
    for index in range(player.game.list_moves(at, player.moves)):
        child: Piles = before
        player.game.play(cython.address(child), player.moves[index])
        player.draws += 1
        score: cython.int = player.habits.estimate(player.game, cython.address(child))
        score += scramble(scramble(player.draws)) % player.noise
        is_better: cython.bint = not has_moved or score < best
        if is_better and player.game.fingerprint(cython.address(child), False) not in seen:
            at[0], best, has_moved = child, score, True
    return has_moved
