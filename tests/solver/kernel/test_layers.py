"""The layers of relaxations, with the quick and the blind searches turned off."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations
from operator import ge

import pytest
from endgames import RULE_MIXES, SCALE, endgame, endgames, name_of, shortest_win
from probing import in_order, probe_for, reachable, relaxed_probe, weights_for, winnable_among

from fcq.solver import Limits, Rules, deal, parse_board, solve
from fcq.solver.kernel.engine import Engine
from fcq.solver.kernel.families import classes_for
from fcq.solver.kernel.games.freecell.relaxation import PinnedKeys
from fcq.solver.kernel.games.freecell.unpinned import UnpinnedKeys
from fcq.solver.kernel.probe import Probe
from fcq.solver.model.cards import DECK
from fcq.solver.packing import pack_board, unpack_board
from fcq.solver.weights.plans import plan_name_for, plan_of

WITH_TWINS = [mix for mix in RULE_MIXES if classes_for(mix).has_twins]
WITH_LAYERS = [mix for mix in RULE_MIXES if classes_for(mix).has_layers]
WITH_PARKING = [mix for mix in WITH_LAYERS if mix.empty_filled_by == "any" and not mix.take_back]
ALL_CARDS = 2**52 - 1
JACKS_AND_ABOVE = ALL_CARDS >> 40 << 40
LIMITS = Limits(max_states=30_000)


def layered(rules, **changes):
    return plan_of(plan_name_for(rules))._replace(**{"quick_states": 0, "blind_share": 0} | changes)


def keys_ahead(probe, key):
    """All that a layer's steps lead to, or None if they are many."""
    found = {key}
    for each in (waiting := [key]):
        waiting += (new := set(probe.keys_after(each)) - found)
        found |= new
        if len(found) > 300:
            return None
    return found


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


@pytest.mark.parametrize("mix", WITH_LAYERS, ids=name_of)
def test_no_layer_loses_a_win_at_the_edge_between_won_and_lost(mix):
    chance = random.Random(name_of(mix))
    plans = [
        {"first_turn": 0},  # the real game alone
        {},
        {"first_turn": 1, "first_pinned_turn": 0},  # so that turns end, and layers come and go, in mid-search
        {"first_turn": 3, "first_pinned_turn": 0},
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


@pytest.mark.parametrize("mix", WITH_PARKING, ids=name_of)
def test_idle_steps_are_needed_for_no_position_without_a_parked_card(mix):
    """A probe's successors come from every step, and a layer's keys leave out those of `parking.pxd`."""
    chance, spared = random.Random(name_of(mix)), 0
    for _ in range(120 * SCALE):
        rules = replace(mix, cells=0, columns=chance.randint(4, 6))
        board = endgame(rules, chance, most_cards=4 * rules.columns)
        _, game, exact = relaxed_probe(board, ALL_CARDS)
        probe = Probe(game, PinnedKeys(game, exact, ALL_CARDS), weights_for(rules))
        start = probe.quiet(probe.start(pack_board(board)))
        if len(positions := reachable(probe, start, 300)) < 300:
            for key in positions.keys() - keys_ahead(probe, probe.key(start)):
                columns = unpack_board(probe.board(positions[key]), rules).columns
                pairs = permutations(filter(None, columns), 2)
                assert any(not one[1:] and rules.builds(one[0], host[-1]) for one, host in pairs), str(board)
                spared += 1
    assert spared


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
        layers = [PinnedKeys(game, exact, 0) if rules.decks == 2 else UnpinnedKeys(game)]
        layers += [PinnedKeys(game, exact, some), PinnedKeys(game, exact, ALL_CARDS)]
        for depth in (1, 2, 3):
            alive = probe.judged(layers[:depth], rules.decks == 1, [positions[key] for key in asked])
            assert all(map(ge, alive, truth)), f"{rules}\n{board}"
        assert alive == truth, f"{rules}\n{board}"
    assert found[True] and found[False]


@pytest.mark.parametrize("mix", [mix for mix in WITH_TWINS if mix.decks == 1], ids=name_of)
def test_an_outline_has_the_steps_of_each_position_that_it_stands_for(mix):
    """With cells, a drop may choose either of two parents. Then the same classes can be reached."""
    compared = 0
    for board in endgames(mix, 100, most_cards=24):
        exact, game, _ = relaxed_probe(board)
        keys = UnpinnedKeys(game)
        probe = Probe(game, keys, weights_for(board.rules))
        start = probe.quiet(probe.start(pack_board(board)))
        for position in reachable(exact, start, 10).values():
            outlined = set(probe.keys_after(probe.key(position)))
            traded = set(map(probe.key, probe.successors(position)))
            if any(
                unpack_board(probe.board(each), board.rules).is_won() for each in probe.successors(position)
            ):
                continue  # the last cards go home in another order
            if not board.rules.cells:
                is_whole = outlined == traded or (mix in WITH_PARKING and outlined < traded)
                assert is_whole, f"{board.rules}\n{board}"
                compared += bool(traded)
            elif outlined != traded and (reached := keys_ahead(probe, probe.key(position))):
                assert traded <= reached, f"{board.rules}\n{board}"
    assert compared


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
        is_all_loose = size >= len(cards) and (not cards or rules.fills_empty_column(cards[0]))
        fixed = 0 if is_all_loose else len(cards) - size + 1
        return *map(str, cards[:fixed]), *map(blurred, cards[fixed:])

    cells = tuple(sorted(map(blurred, filter(None, board.cells))))
    return tuple(sorted(map(column_of, board.columns))), cells, in_order(board).foundations


@pytest.mark.parametrize("pinned", [None, 0, JACKS_AND_ABOVE], ids=["unpinned", "none", "high"])
@pytest.mark.parametrize("mix", [mix for mix in WITH_TWINS if mix.decks == 1], ids=name_of)
def test_positions_share_a_relaxed_key_just_when_they_differ_by_trades(mix, pinned):
    merged = 0
    for board in endgames(mix, 15, most_cards=30):
        rules, real = board.rules, probe_for(board.rules)
        exact, game, exact_keys = relaxed_probe(board, pinned or 0)
        keys = UnpinnedKeys(game) if pinned is None else PinnedKeys(game, exact_keys, pinned)
        probe = Probe(game, keys, weights_for(rules))
        probe.start(pack_board(board))

        def seen_as(position, probe=probe, rules=rules):
            return class_of(unpack_board(probe.board(position), rules), pinned or 0)

        positions = reachable(exact, real.quiet(real.start(pack_board(board))), 40).values()
        pairs = {(probe.key(position), seen_as(position)) for position in positions}
        assert len(pairs) == len({key for key, _ in pairs}) == len({seen for _, seen in pairs})
        for key, seen in () if pinned is None else pairs:  # an outline is never made a position again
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
    search, (_, pinned) = proof_of(4442708)
    assert search == "relaxation" and 0 < pinned < ALL_CARDS


@pytest.mark.parametrize(
    ("number", "verdict"),
    [
        (3868534332, "solved"),
        (5829733335, "unsolvable"),
        (1507325825, "unsolvable"),
        (3729372281, "unsolvable"),
    ],
)
def test_twins_that_trade_places_do_not_make_a_search_vast(number, verdict):
    """With the wrong twins pinned, each of these takes from five to forty million states."""
    record = solve(deal(number, Rules(cells=0)), Limits(max_states=1_000_000))
    assert record.verdict == verdict


def test_each_layer_of_a_proof_pins_more_than_the_one_above():
    rules, lengths = Rules(cells=0), set()
    for first_turn in (1, 5, 100):
        engine = Engine(rules, Limits(), layered(rules, first_turn=first_turn, first_pinned_turn=0))
        layers = engine.solve(pack_board(deal(1507325825, rules))).proof.layers
        assert all(coarser & finer == coarser != finer for coarser, finer in pairwise(layers))
        lengths.add(len(layers))
    assert max(lengths) > 2
