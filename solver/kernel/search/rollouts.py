"""Playing by chance, with no going back: to grade a board, and to learn a policy."""

import cython
from cython.cimports.fcq.solver.kernel.core.budget import Buffer
from cython.cimports.fcq.solver.kernel.core.cards import Word
from cython.cimports.fcq.solver.kernel.core.features import E_FOLD, FEATURES, WEIGHT_UNIT
from cython.cimports.fcq.solver.kernel.core.hashing import blind_fingerprint, fingerprint, scramble
from cython.cimports.fcq.solver.kernel.core.moves import Move, Step
from cython.cimports.fcq.solver.kernel.core.position import At, Position, is_won
from cython.cimports.fcq.solver.kernel.games.game import Game, Policy
from cython.cimports.fcq.solver.kernel.search.structs import LONGEST_TRY, ROLLOUTS, WIDEST_GAP, Choice
from cython.cimports.libc.math import floor, sqrt
from cython.cimports.libc.string import memcpy

# What a reward is divided by: for each step, each step that led back, and each segment left covered.
STEP_COST = cython.declare(cython.double, 1.015)
REPEAT_COST = cython.declare(cython.double, 1.3)
SEGMENT_COST = cython.declare(cython.double, 1.2)
LOSS_COST = cython.declare(cython.double, 1e12)  # and for not winning
MOST_REPEATS = cython.declare(cython.int, 100)

RATE = cython.declare(cython.double, 0.4)  # of learning, in e-folds
FIRST_SQUARES = cython.declare(cython.double, 1600)  # which keep a rare feature's first changes small


class SimplePlayer:
    """A player who follows rules of thumb, looks one step ahead and never takes a move back."""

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


EVENNESS = cython.declare(cython.double, 0.02)  # a pull towards equal odds, so that second choices are learnt
LOST_DEAL_SAY = cython.declare(cython.double, 0.1)  # in wins
MOST_WEIGHT = cython.declare(cython.double, 127)


class SelfPlay:
    """Learns a policy from its own games. Only the tuner uses this.

    Each deal gets a few rollouts: descents that draw each step by its likelihood. A rollout's reward falls
    with its length and with the segments that it leaves covered. Every choice of a rollout that did better
    than the others then becomes likelier: Williams's REINFORCE, with the step sizes of Duchi and others'
    AdaGrad.

    It uses only arithmetic that IEEE 754 makes exact, so the same deals always give the same policy.
    """

    odds: list[float]  # of a step against the likeliest, by the gap between their scores
    weights: list[float]  # the policy's, before rounding
    slopes: list[float]  # of the reward by each weight, for the deal in hand
    squares: list[float]  # the sums of the earlier slopes' squares
    rewards: list[float]
    ends: list[int]  # of each rollout's choices
    choices: cython.pointer[Choice]
    choice_count: int
    steps: cython.pointer[Step]
    line: cython.pointer[Move]
    seen: list[Word]  # the fingerprints of this rollout's positions
    draws: Word  # of random numbers, so far
    wins: int  # of the deal in hand
    repeats: int  # of this rollout

    def __init__(self, policy: Policy, move_cost: float) -> None:
        """The policy must be a new one. A win's reward is divided by `move_cost` for each of its moves."""
        self.policy, self.move_cost, self.buffer = policy, move_cost, Buffer()
        policy.is_learning = True
        self.odds[0] = 1
        for gap in range(1, WIDEST_GAP):
            self.odds[gap] = self.odds[gap - 1] * (1 - 1.0 / E_FOLD)

    def practise(self, game: Game, board: bytes) -> None:
        """Learn from a checked, packed board. The game must be one that follows this policy."""
        game.set_up(cython.cast(cython.p_uchar, board))
        self.choice_count = self.wins = 0
        rollout: cython.int
        for rollout in range(ROLLOUTS):
            self.rewards[rollout] = roll_out(self, game)
            self.ends[rollout] = self.choice_count
        add_up_slopes(self)
        climb(self)


@cython.cfunc
@cython.exceptval(-1)
def roll_out(learner: SelfPlay, game: Game) -> cython.double:
    """Play to a win or a dead end, and give the reward."""
    position: Position = game.start
    at: At = cython.address(position)
    game.settle(at)
    is_new_in_rollout(learner, game, at, 0)
    learner.repeats = 0
    length: cython.int = 0
    while not is_won(at) and length < LONGEST_TRY - 1 and go_on(learner, game, at, length):
        length += 1
    cost: cython.double = power(STEP_COST, length)
    if not is_won(at):  # its repeats are free, or it would learn to wander rather than reach a dead end
        return 1 / (cost * LOSS_COST * power(SEGMENT_COST, at.segments_left))
    learner.wins += 1
    moves: cython.int = len(game.record_line(learner.line, length)) // 2
    return 1 / (cost * power(REPEAT_COST, learner.repeats) * power(learner.move_cost, moves))


@cython.cfunc
@cython.exceptval(-1)
def go_on(learner: SelfPlay, game: Game, at: At, length: cython.int) -> cython.int:
    """Take a step to a new position, if there is one. The search would pass over the others too."""
    before = cython.declare(Position)
    memcpy(cython.address(before), at, game.position_bytes)
    size: cython.int = game.list_steps(at, learner.steps)
    while size and learner.repeats < MOST_REPEATS:
        chosen: cython.int = choose(learner, size)
        learner.line[length] = learner.steps[chosen].move
        game.play(at, learner.line[length])
        if is_new_in_rollout(learner, game, at, length + 1):
            return True
        memcpy(at, cython.address(before), game.position_bytes)
        learner.repeats += 1
        size -= 1
        learner.steps[chosen], learner.policy.noted[chosen] = learner.steps[size], learner.policy.noted[size]
    return False


@cython.cfunc
def power(base: cython.double, exponent: cython.int) -> cython.double:
    result: cython.double = 1
    for _ in range(exponent):
        result *= base
    return result


@cython.cfunc
def is_new_in_rollout(learner: SelfPlay, game: Game, at: At, length: cython.int) -> cython.bint:
    learner.seen[length] = blind_fingerprint(at, game.shape.columns, game.twins_by)
    earlier: cython.int = 0
    while learner.seen[earlier] != learner.seen[length]:
        earlier += 1
    return earlier == length


@cython.cfunc
@cython.exceptval(-1)
def choose(learner: SelfPlay, size: cython.int) -> cython.int:
    """Draw one of the listed steps, and note each as a choice."""
    steps: cython.pointer[Step] = learner.steps
    best: cython.int = steps.score
    index: cython.int
    for index in range(size):
        best = min(best, steps[index].score)
    total: cython.double = 0
    mean_gap: cython.double = 0
    for index in range(size):
        steps[index].score = min(steps[index].score - best, WIDEST_GAP - 1)
        total += learner.odds[steps[index].score]
        mean_gap += learner.odds[steps[index].score] * steps[index].score
    mean_gap /= total

    room: cython.size_t = (learner.choice_count + size) * cython.sizeof(Choice)
    learner.choices = cython.cast(cython.pointer[Choice], learner.buffer.reserve(room))
    choices: cython.pointer[Choice] = learner.choices + learner.choice_count
    learner.choice_count += size
    learner.draws += 1
    luck: cython.double = (scramble(scramble(scramble(learner.draws))) >> 32) / 4294967296.0
    chosen: cython.int = 0
    for index in range(size):
        chance: cython.double = learner.odds[steps[index].score] / total
        choices[index].features, choices[index].slope = learner.policy.noted[index], chance
        choices[index].spreading = chance * (mean_gap - steps[index].score) / E_FOLD
        chosen = index if luck >= 0 else chosen
        luck -= chance
    choices[chosen].slope -= 1
    return chosen


@cython.cfunc
def add_up_slopes(learner: SelfPlay) -> cython.void:
    mean: cython.double = 0
    rollout: cython.int
    for rollout in range(ROLLOUTS):
        mean += learner.rewards[rollout] / ROLLOUTS
    index: cython.size_t = 0
    feature: cython.int
    for rollout in range(ROLLOUTS):
        # Under the root, an easy deal has only a little more say than a hard one.
        advantage: cython.double = (learner.rewards[rollout] / mean - 1) * sqrt(LOST_DEAL_SAY + learner.wins)
        while index < learner.ends[rollout]:
            choice: cython.pointer[Choice] = learner.choices + index
            slope: cython.double = advantage * choice.slope + abs(advantage) * EVENNESS * choice.spreading
            for feature in range(FEATURES):
                learner.slopes[choice.features.entries[feature]] += slope
            index += 1


@cython.cfunc
def climb(learner: SelfPlay) -> cython.void:
    """Move each weight that had a part in this deal, and clear its slope."""
    learner.slopes[0] = 0
    index: cython.size_t
    feature: cython.int
    for index in range(learner.choice_count):
        for feature in range(FEATURES):
            at: cython.int = learner.choices[index].features.entries[feature]
            slope: cython.double = learner.slopes[at]
            if slope:
                learner.squares[at] += slope * slope
                change: cython.double = (
                    RATE * slope / sqrt(learner.squares[at] + FIRST_SQUARES) * E_FOLD / WEIGHT_UNIT
                )
                learner.weights[at] = max(-MOST_WEIGHT, min(learner.weights[at] + change, MOST_WEIGHT))
                learner.policy.weights[at] = cython.cast(cython.int, floor(learner.weights[at] + 0.5))
                learner.slopes[at] = 0
