"""The layers of relaxations, with the quick and the blind searches turned off."""

import random
from collections import Counter, defaultdict
from functools import cache
from operator import ge

import pytest
from endgames import RULE_MIXES, SCALE, endgames, name_of, shortest_win
from probing import in_order, probe_for, reachable

from fcq.solver import Limits, Rules, deal, parse_board
from fcq.solver.kernel.engine import Engine
from fcq.solver.kernel.families import classes_for
from fcq.solver.kernel.games.freecell.relaxation import PinnedKeys, Relaxation, UnpinnedKeys
from fcq.solver.kernel.probe import Probe
from fcq.solver.model.cards import DECK
from fcq.solver.packing import pack_board, unpack_board
from fcq.solver.weights.plans import PINNINGS, plan_name_for, plan_of

WITH_TWINS = [mix for mix in RULE_MIXES if classes_for(mix).has_twins]
ALL_CARDS = 2**52 - 1
LIMITS = Limits(max_states=30_000)


def layered(rules, **changes):
    return plan_of(plan_name_for(rules))._replace(**{"quick_states": 0, "blind_share": 0} | changes)


def weights_for(rules):
    return classes_for(rules).weights(plan_of("freecell").complete)


def relaxed_probe(board, pinned=0):
    """A probe of a relaxation that is set up for the board, its game, and its exact keys."""
    game = Relaxation(board.rules, pinned)
    keys = classes_for(board.rules).keys(game)
    probe = Probe(game, keys, weights_for(board.rules))
    probe.start(pack_board(board))
    return probe, game, keys


def edge_of(board, solve, chance):
    """The positions on either side of the move by which random play loses, and so hardest to tell apart."""
    for _ in range(40):
        if not (moves := list(board.legal_moves())):
            break
        after = board.play(chance.choice(moves))
        if solve(after) != "solved":
            return [board, after]
        board = after
    return [board]


@pytest.mark.parametrize("mix", WITH_TWINS, ids=name_of)
def test_no_layer_loses_a_win_at_the_edge_between_won_and_lost(mix):
    chance = random.Random(name_of(mix))
    at_random = tuple((chance.getrandbits(52), chance.getrandbits(52)) for _ in range(3))
    plans = [
        {"first_turn": 0},  # the real game alone
        {"pinnings": ()},
        {"first_turn": 1, "first_pinned_turn": 0},  # so that turns end, and orders change, in mid-search
        {"first_turn": 2, "first_pinned_turn": 0, "pinnings": at_random},
    ]
    engines = cache(lambda rules: [Engine(rules, LIMITS, layered(rules, **changes)) for changes in plans])

    def really(board):
        return engines(board.rules)[0].solve(pack_board(board)).verdict

    found = Counter()
    for start in endgames(mix, 36, most_cards=34):
        for board in edge_of(start, really, chance) if really(start) == "solved" else [start]:
            outcomes = [engine.solve(pack_board(board)) for engine in engines(board.rules)]
            verdicts = {outcome.verdict for outcome in outcomes} - {"undecided"}
            assert verdicts in ({"solved"}, {"unsolvable"}, set()), f"{board.rules}\n{board}"
            found.update(verdicts)
            if verdicts == {"unsolvable"} and found["confirmed"] < 5 * SCALE:
                shortest = shortest_win(board, 150)
                assert shortest in (None, "unknown"), f"{board.rules}\n{board}"
                found["confirmed"] += shortest is None
    assert found["solved"] and found["confirmed"]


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


@pytest.mark.parametrize("mix", WITH_TWINS, ids=name_of)
def test_every_answer_of_every_layer_holds_whatever_was_asked_before(mix):
    chance, found = random.Random(name_of(mix)), Counter()
    for board in endgames(mix, 40, most_cards=24):
        rules, real = board.rules, probe_for(board.rules)
        positions = reachable(real, real.quiet(real.start(pack_board(board))), 400)
        if len(positions) == 400:
            continue
        winnable = winnable_among(real, positions, rules)
        asked = chance.sample(list(positions), len(positions))
        truth = [key in winnable for key in asked]
        found.update(truth)

        probe, game, exact = relaxed_probe(board)
        some = chance.getrandbits(52)
        layers = [(0, PinnedKeys(game, exact, 0) if rules.decks == 2 else UnpinnedKeys(game))]
        layers += [(some, PinnedKeys(game, exact, some)), (ALL_CARDS, exact)]
        for depth in (1, 2, 3):
            alive = probe.judged(layers[:depth], [positions[key] for key in asked])
            assert all(map(ge, alive, truth)), f"{rules}\n{board}"
        assert alive == truth, f"{rules}\n{board}"
    assert found[True] and found[False]


@pytest.mark.parametrize("mix", [mix for mix in WITH_TWINS if mix.decks == 1], ids=name_of)
def test_the_members_of_a_class_have_the_same_steps(mix):
    """With no cells, since a drop may choose either of two parents."""
    differing = 0
    for board in (board for board in endgames(mix, 150, most_cards=24) if not board.rules.cells):
        exact, game, _ = relaxed_probe(board)
        probe = Probe(game, UnpinnedKeys(game), weights_for(board.rules))
        real = probe_for(board.rules)
        for position in reachable(exact, real.quiet(real.start(pack_board(board))), 30).values():
            other = probe.position_for(probe.key(position))
            differing += exact.key(other) != exact.key(position)
            assert {*map(probe.key, probe.successors(other))} == {*map(probe.key, probe.successors(position))}
    assert differing


@pytest.mark.parametrize("mix", WITH_TWINS, ids=name_of)
def test_a_trade_leaves_a_consistent_position(mix):
    """With two decks, one once forgot a top card, and with it the steps onto that card."""
    for board in endgames(mix, 60, most_cards=24):
        probe, _, _ = relaxed_probe(board)
        positions = reachable(probe, probe.quiet(probe.start(pack_board(board))), 40).values()
        after = [child for position in positions for child in probe.successors(position)]
        assert all(map(probe.is_consistent, after)), f"{board.rules}\n{board}"


def test_a_twin_that_tops_two_columns_may_trade_with_a_third():
    rules = Rules(decks=2, columns=5, cells=0)
    text = "Foundations: H-J C-K D-J S-K H-Q C-K D-J S-K\n: QD\n: QD\n: QH\n: KH KH\n: KD KD\n"
    board = parse_board(text, rules)
    probe, _, _ = relaxed_probe(board)
    after = probe.successors(probe.start(pack_board(board)))
    assert after and all(map(probe.is_consistent, after))


def class_of(board, pinned):
    """A board with each loose card that is not pinned as no more than its rank and, if it counts, colour."""
    rules = board.rules

    def blurred(card):
        if pinned >> DECK.index(card) & 1:
            return str(card)
        return f"{card.rank}?{card.is_red and rules.built_by != 'rank'}"

    def column_of(cards):
        size = 1
        while size < len(cards) and rules.builds(cards[-size], cards[-size - 1]):
            size += 1
        fixed = 0 if size >= len(cards) else len(cards) - size + 1
        return *map(str, cards[:fixed]), *map(blurred, cards[fixed:])

    cells = tuple(sorted(map(blurred, filter(None, board.cells))))
    return tuple(sorted(map(column_of, board.columns))), cells, in_order(board).foundations


@pytest.mark.parametrize("pinned", [None, 0, PINNINGS[0][0]], ids=["unpinned", "none", "high"])
@pytest.mark.parametrize("mix", [mix for mix in WITH_TWINS if mix.decks == 1], ids=name_of)
def test_positions_share_a_relaxed_key_just_when_they_differ_by_trades(mix, pinned):
    merged = 0
    for board in endgames(mix, 15, most_cards=30):
        rules, real = board.rules, probe_for(board.rules)
        exact, game, exact_keys = relaxed_probe(board, pinned or 0)
        keys = UnpinnedKeys(game) if pinned is None else PinnedKeys(game, exact_keys, pinned)
        probe = Probe(game, keys, weights_for(rules))

        def seen_as(position, probe=probe, rules=rules):
            return class_of(unpack_board(probe.board(position), rules), pinned or 0)

        positions = reachable(exact, real.quiet(real.start(pack_board(board))), 40).values()
        pairs = {(probe.key(position), seen_as(position)) for position in positions}
        assert len(pairs) == len({key for key, _ in pairs}) == len({seen for _, seen in pairs})
        for key, seen in pairs:
            assert probe.is_consistent(probe.position_for(key))
            assert seen_as(probe.position_for(key)) == seen
        merged += len(positions) - len(pairs)
    assert merged or pinned


def test_a_loss_is_credited_to_the_coarsest_layer_that_shows_it():
    rules = Rules(cells=0)

    def proof_of(number, **changes):
        return Engine(rules, Limits(), layered(rules, **changes)).solve(pack_board(deal(number, rules))).proof

    assert proof_of(1) == ("relaxation", (0,))
    assert proof_of(1, first_turn=0) == ("real", ())
    # Its first relaxation is won. Fish's freecell-pro-0fc-deals lists it as open.
    assert proof_of(4442708, first_pinned_turn=0, pinnings=PINNINGS[:1]) == (
        "relaxation",
        (0, PINNINGS[0][0]),
    )
