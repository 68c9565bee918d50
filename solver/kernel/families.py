"""Which classes search each family of games. Each is imported when first made, to keep start-up short."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from fcq.solver.model.games import FREECELL_FAMILY, SIMON_FAMILY
from fcq.solver.model.rules import Rules
from fcq.solver.weights.plans import Plan

Part = Any  # of a compiled class, which whatever takes it checks


def _made(place: str, *arguments: object, **named: object) -> Part:
    module, name = place.rsplit(".", 1)
    return getattr(import_module(f"{__package__}.{module}"), name)(*arguments, **named)


class Classes:
    """Makes the parts of a search for one set of rules."""

    has_twins = False  # and so a relaxation and a streamlined game

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def game(self) -> Part:
        raise NotImplementedError

    def likely_game(self, policy: Part, plan: Plan) -> Part:
        """The same game, whose steps the policy scores. It may leave out unlikely ones."""
        raise NotImplementedError

    def single_move_game(self) -> Part:
        """The same game, in which each step is one move but for those to the foundations."""
        return self.game()

    def digging_game(self) -> Part:
        """The same game, with only the steps that a shortest win needs."""
        return self.single_move_game()

    def weights(self, values: Mapping[str, int]) -> object:
        raise NotImplementedError

    def keys(self, game: Part) -> Part:
        return _made("games.game.Keys", game)

    def lower_bound(self, game: Part, budget: Part) -> Part:
        raise NotImplementedError

    def relaxation(self) -> Part:
        return _made("games.freecell.relaxation.Relaxation", self.rules)

    def streamlined_game(self, is_eager: bool) -> Part:
        return _made("games.freecell.likely_steps.StreamlinedFreeCell", self.rules, is_eager)

    def schedule(self, plan: Plan, budget: Part) -> Part:
        def best_first(game: Part, is_blind: bool = False) -> Part:
            return _made(
                "search.best_first.BestFirstSearch", game, self.keys(game), budget, is_blind=is_blind
            )

        weights, real, layers, blind = self.weights(plan.complete), best_first(self.game()), None, None
        if self.has_twins and plan.first_turn:
            relaxation = self.relaxation()
            layers = _made("search.layers.Layers", relaxation, self.keys(relaxation), weights, plan, budget)
            blind = best_first(self.streamlined_game(plan.is_eager), True) if plan.blind_share else None
        return _made("search.schedule.Schedule", plan, weights, real, layers, blind)

    def shortener(self, plan: Plan, budget: Part) -> Part:
        game, digging, values = self.single_move_game(), self.digging_game(), plan.short
        bound = self.lower_bound(game, budget)
        beam = _made("shorten.shortener.BeamSearch", game, self.keys(game), budget, bound, values["bound"])
        shortest = _made("shorten.shortest.ShortestSearch", digging, self.keys(digging), budget, bound)
        return _made(
            "shorten.shortener.Shortener", beam, shortest, self.weights(values), plan.width, self.rules
        )

    def simple_player(self, habits: Mapping[str, int], noise: int) -> Part:
        return _made("search.rollouts.SimplePlayer", self.game(), self.weights(habits), noise)


class FreeCellClasses(Classes):
    def __init__(self, rules: Rules) -> None:
        self.rules, self.has_twins = rules, rules.built_by != "suit"

    def game(self) -> Part:
        return _made("games.freecell.steps.FreeCell", self.rules)

    def likely_game(self, policy: Part, plan: Plan) -> Part:
        return _made("games.freecell.likely_steps.LikelyFreeCell", self.rules, policy)

    def single_move_game(self) -> Part:
        return _made("games.freecell.digs.SingleMoveFreeCell", self.rules)

    def digging_game(self) -> Part:
        return _made("games.freecell.digs.DiggingFreeCell", self.rules)

    def weights(self, values: Mapping[str, int]) -> object:
        return _made("games.freecell.evaluation.FreeCellWeights", values, self.rules.cells)

    def keys(self, game: Part) -> Part:
        return (
            super().keys(game)
            if self.rules.decks > 1
            else _made("games.freecell.packed_keys.PackedKeys", game)
        )

    def lower_bound(self, game: Part, budget: Part) -> Part:
        return _made(f"shorten.shortest.{'One' if self.rules.decks == 1 else 'Two'}DeckBound", game, budget)


class SimonClasses(Classes):
    def game(self) -> Part:
        return _made("games.simon.Simon", self.rules)

    def likely_game(self, policy: Part, plan: Plan) -> Part:
        return _made("games.simon.LikelySimon", self.rules, policy, self.weights(plan.complete))

    def weights(self, values: Mapping[str, int]) -> object:
        return _made("games.simon.SimonWeights", values, self.rules.cells)

    def lower_bound(self, game: Part, budget: Part) -> Part:
        return _made("shorten.shortest.SimonBound", game, budget)


def classes_for(rules: Rules) -> Classes:
    return {FREECELL_FAMILY: FreeCellClasses, SIMON_FAMILY: SimonClasses}[rules.family](rules)
