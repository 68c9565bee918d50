"""Which classes search each family of games. Each is imported when first made, to keep start-up short."""

from collections.abc import Mapping
from typing import Any

from fcq.solver.model.games import FREECELL_FAMILY, SIMON_FAMILY
from fcq.solver.model.rules import Rules
from fcq.solver.weights.plans import Plan

Part = Any  # of a compiled class, which whatever takes it checks


class Classes:
    """Makes the parts of a search for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def has_twins(self) -> bool:
        return False

    @property
    def has_layers(self) -> bool:
        return False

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

    def relaxation(self) -> Part:
        """Like the next, only for rules with twins."""
        raise NotImplementedError

    def streamlined_game(self, is_eager: bool) -> Part:
        raise NotImplementedError

    def weights(self, values: Mapping[str, int]) -> object:
        raise NotImplementedError

    def keys(self, game: Part) -> Part:
        from fcq.solver.kernel.games.game import Keys

        return Keys(game)

    def lower_bound(self, game: Part, budget: Part) -> Part:
        raise NotImplementedError

    def schedule(self, plan: Plan, budget: Part) -> Part:
        from fcq.solver.kernel.search.best_first import BestFirstSearch
        from fcq.solver.kernel.search.layers import Layers
        from fcq.solver.kernel.search.schedule import Schedule

        if self.rules.take_back:  # its plateaus are vast, so the layers are slow to find a win
            plan = plan._replace(blind_share=max(plan.blind_share, 1))
        game, weights = self.game(), self.weights(plan.complete)
        real: Part = BestFirstSearch(game, self.keys(game), budget)
        layers: Part = None
        blind: Part = None
        if self.has_layers and plan.first_turn:
            relaxation = self.relaxation()
            layers = Layers(relaxation, self.keys(relaxation), weights, plan, budget)
            if self.has_twins and plan.blind_share:
                streamlined = self.streamlined_game(plan.is_eager)
                blind = BestFirstSearch(streamlined, self.keys(streamlined), budget, is_blind=True)
        return Schedule(plan, weights, real, layers, blind)

    def shortener(self, plan: Plan, budget: Part) -> Part:
        from fcq.solver.kernel.shorten.shortener import BeamSearch, Shortener
        from fcq.solver.kernel.shorten.shortest import ShortestSearch

        game, digging, values = self.single_move_game(), self.digging_game(), plan.short
        bound = self.lower_bound(game, budget)
        beam: Part = BeamSearch(game, self.keys(game), budget, bound, values["bound"])
        shortest: Part = ShortestSearch(digging, self.keys(digging), budget, bound)
        return Shortener(beam, shortest, self.weights(values), plan.width, self.rules)

    def simple_player(self, habits: Mapping[str, int], noise: int) -> Part:
        from fcq.solver.kernel.search.rollouts import SimplePlayer

        return SimplePlayer(self.game(), self.weights(habits), noise)


class FreeCellClasses(Classes):
    @property
    def has_twins(self) -> bool:
        return self.rules.built_by != "suit"

    @property
    def has_layers(self) -> bool:
        return self.has_twins or self.rules.decks == 1

    def game(self) -> Part:
        from fcq.solver.kernel.games.freecell.steps import FreeCell

        return FreeCell(self.rules)

    def likely_game(self, policy: Part, plan: Plan) -> Part:
        from fcq.solver.kernel.games.freecell.likely_steps import LikelyFreeCell

        return LikelyFreeCell(self.rules, policy)

    def single_move_game(self) -> Part:
        from fcq.solver.kernel.games.freecell.digs import SingleMoveFreeCell

        return SingleMoveFreeCell(self.rules)

    def digging_game(self) -> Part:
        from fcq.solver.kernel.games.freecell.digs import DiggingFreeCell

        return DiggingFreeCell(self.rules)

    def relaxation(self) -> Part:
        from fcq.solver.kernel.games.freecell.relaxation import Relaxation

        return Relaxation(self.rules)

    def streamlined_game(self, is_eager: bool) -> Part:
        from fcq.solver.kernel.games.freecell.likely_steps import StreamlinedFreeCell

        return StreamlinedFreeCell(self.rules, is_eager)

    def weights(self, values: Mapping[str, int]) -> object:
        from fcq.solver.kernel.games.freecell.evaluation import FreeCellWeights

        return FreeCellWeights(values, self.rules.cells)

    def keys(self, game: Part) -> Part:
        from fcq.solver.kernel.games.freecell.packed_keys import PackedKeys

        return PackedKeys(game) if self.rules.decks == 1 else super().keys(game)

    def lower_bound(self, game: Part, budget: Part) -> Part:
        from fcq.solver.kernel.shorten.shortest import OneDeckBound, TwoDeckBound

        return (OneDeckBound if self.rules.decks == 1 else TwoDeckBound)(game, budget)


class SimonClasses(Classes):
    def game(self) -> Part:
        from fcq.solver.kernel.games.simon import Simon

        return Simon(self.rules)

    def likely_game(self, policy: Part, plan: Plan) -> Part:
        from fcq.solver.kernel.games.simon import LikelySimon

        weights: Part = self.weights(plan.complete)
        return LikelySimon(self.rules, policy, weights)

    def weights(self, values: Mapping[str, int]) -> object:
        from fcq.solver.kernel.games.simon import SimonWeights

        return SimonWeights(values, self.rules.cells)

    def lower_bound(self, game: Part, budget: Part) -> Part:
        from fcq.solver.kernel.shorten.shortest import SimonBound

        return SimonBound(game, budget)


class PileClasses(Classes):
    """For the FreeCell family under a special rule. It has no quick search and no relaxation."""

    def game(self) -> Part:
        from fcq.solver.kernel.piles.game import PileGame

        return PileGame(self.rules)

    def likely_game(self, policy: Part, plan: Plan) -> None:
        return None

    def weights(self, values: Mapping[str, int]) -> Part:
        from fcq.solver.kernel.piles.scoring import PileWeights

        return PileWeights(values)

    def schedule(self, plan: Plan, budget: Part) -> Part:
        from fcq.solver.kernel.piles.search import PileSearch

        return PileSearch(self.game(), self.weights(plan.complete), budget, plan)

    def shortener(self, plan: Plan, budget: Part) -> Part:
        from fcq.solver.kernel.piles.shortener import PileShortener

        return PileShortener(self.schedule(plan, budget), plan.complete, plan.width)

    def simple_player(self, habits: Mapping[str, int], noise: int) -> Part:
        from fcq.solver.kernel.piles.simple_play import PilePlayer

        return PilePlayer(self.game(), self.weights(habits), noise)


def classes_for(rules: Rules) -> Classes:
    if rules.special_rules:
        return PileClasses(rules)
    return {FREECELL_FAMILY: FreeCellClasses, SIMON_FAMILY: SimonClasses}[rules.family](rules)
