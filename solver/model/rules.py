"""The rules of play, and the games that have names."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from fcq.solver.model.cards import KING, Card
from fcq.solver.model.checks import shown, switch, whole_number
from fcq.solver.model.errors import RulesError
from fcq.solver.model.families import FREECELL_FAMILY, SIMON_FAMILY, Family
from fcq.solver.model.messages import argument

MAX_DECKS, MAX_COLUMNS, MAX_CELLS = 2, 20, 12
BUILT_BY = ("alternate_color", "suit", "rank")
SEQUENCE_MOVE = ("limited", "unlimited")
EMPTY_FILLED_BY = ("any", "kings", "none")
LIKENESS = 0.7  # of a misspelt name to the one that was meant, as difflib measures it
RULE_NAMES = ("decks", "columns", "cells", "built_by", "sequence_move", "empty_filled_by", "take_back")
_COUNTS = {"decks": (1, MAX_DECKS), "columns": (1, MAX_COLUMNS), "cells": (0, MAX_CELLS)}

# How each game differs from FreeCell.
GAMES: dict[str, dict[str, Any]] = {
    "freecell": {},
    "relaxed_freecell": {"sequence_move": "unlimited"},
    "forecell": {"empty_filled_by": "kings"},
    "bakers_game": {"built_by": "suit"},
    "kings_only_bakers_game": {"built_by": "suit", "empty_filled_by": "kings"},
    "eight_off": {"cells": 8, "built_by": "suit", "empty_filled_by": "kings"},
    "seahaven_towers": {"columns": 10, "built_by": "suit", "empty_filled_by": "kings"},
    "relaxed_seahaven_towers": {
        "columns": 10,
        "built_by": "suit",
        "sequence_move": "unlimited",
        "empty_filled_by": "kings",
    },
    "beleaguered_castle": {"cells": 0, "built_by": "rank"},
    "citadel": {"cells": 0, "built_by": "rank"},
    "streets_and_alleys": {"cells": 0, "built_by": "rank"},
    "bakers_dozen": {"columns": 13, "cells": 0, "built_by": "rank", "empty_filled_by": "none"},
    "good_measure": {"columns": 10, "cells": 0, "built_by": "rank", "empty_filled_by": "none"},
    "cruel": {"columns": 12, "cells": 0, "built_by": "suit", "empty_filled_by": "none"},
    "fan": {"columns": 18, "cells": 0, "built_by": "suit", "empty_filled_by": "kings"},
    "der_katzenschwanz": {
        "decks": 2,
        "columns": 9,
        "cells": 8,
        "sequence_move": "unlimited",
        "empty_filled_by": "none",
    },
    "die_schlange": {"decks": 2, "columns": 9, "cells": 8, "empty_filled_by": "none"},
    "simple_simon": {"columns": 10, "cells": 0, "built_by": "rank"},
}
ALIASES = {
    "ko_bakers_game": "kings_only_bakers_game",
    "seahaven": "seahaven_towers",
    "relaxed_seahaven": "relaxed_seahaven_towers",
    "der_katz": "der_katzenschwanz",
}
GAME_NAMES = (*GAMES, *ALIASES)


def check_name(kind: str, name: object, known: Collection[str]) -> None:
    """Raise RulesError unless `name` is known."""
    if not (isinstance(name, str) and name in known):
        raise RulesError(f"unknown {kind} {shown(name)}; {suggestion(name, known)}")


def suggestion(name: object, known: Collection[str]) -> str:
    """For a name that is not known: one that is near, or else all of them."""
    near = nearest(name.lower(), known) if isinstance(name, str) else None
    return f"did you mean {near!r}?" if near else f"choose from {', '.join(known)}"


def nearest(name: str, known: Collection[str]) -> str | None:
    """A name that is spelt much the same, or else the only one that has this one as a word."""
    from difflib import get_close_matches  # kept out of start-up

    near = get_close_matches(name, known, n=1, cutoff=LIKENESS)
    near = near or [each for each in known if name in each.split("_")]
    return near[0] if len(near) == 1 else None


@dataclass(frozen=True, kw_only=True, init=False)
class Rules:
    """What may be played. `Rules()` is FreeCell, and `Rules(game=...)` is any game or alias.

    A rule that is given replaces the game's own. `game` also decides how numbered deals are laid out, and
    whether Simple Simon's moves apply. Raises RulesError.
    """

    game: str = "freecell"
    decks: int = 1
    columns: int = 8
    cells: int = 4
    built_by: str = "alternate_color"
    sequence_move: str = "limited"
    empty_filled_by: str = "any"
    take_back: bool = False  # whether a foundation's top card may come back into play

    def __init__(
        self,
        *,
        game: str = "freecell",
        decks: int | None = None,
        columns: int | None = None,
        cells: int | None = None,
        built_by: str | None = None,
        sequence_move: str | None = None,
        empty_filled_by: str | None = None,
        take_back: bool | None = None,
    ) -> None:
        check_name("game", game, GAME_NAMES)
        game = ALIASES.get(game, game)
        object.__setattr__(self, "game", game)
        given = decks, columns, cells, built_by, sequence_move, empty_filled_by, take_back
        for name, value in zip(RULE_NAMES, given, strict=True):
            if value is None:
                value = GAMES[game].get(name, getattr(Rules, name))
            object.__setattr__(self, name, _count(name, value) if name in _COUNTS else value)
        if self.empty_filled_by == "all":  # as fc-solve's manual spells it
            object.__setattr__(self, "empty_filled_by", "any")
        check_name("build rule", self.built_by, BUILT_BY)
        check_name("sequence move", self.sequence_move, SEQUENCE_MOVE)
        check_name("empty-column rule", self.empty_filled_by, EMPTY_FILLED_BY)
        if self.family.homes_whole_suits and self.built_by == "alternate_color":
            raise RulesError("simple_simon cannot be built by alternate_color: no suit could be put together")
        object.__setattr__(self, "take_back", switch("take_back", self.take_back, RulesError))
        if self.family.homes_whole_suits and self.take_back:
            raise RulesError(argument("take_back") + " is not for simple_simon, whose suits go home whole")

    @classmethod
    def of(cls, game: str = "freecell", **changes: Any) -> "Rules":
        """The rules of a game or its alias, with any changes that are not None."""
        for name in changes:
            check_name("rule", name, RULE_NAMES)
        return cls(game=game, **changes)

    @property
    def family(self) -> Family:
        return SIMON_FAMILY if self.game == "simple_simon" else FREECELL_FAMILY

    @property
    def is_simon(self) -> bool:
        return self.family is SIMON_FAMILY

    @property
    def caveat(self) -> str | None:
        """What goes beside each verdict, since players know this game by other rules."""
        return "without redeals" if self.game == "cruel" else None

    def changes(self) -> dict[str, int | str]:
        """The rules that are not the game's own."""
        usual = Rules(game=self.game)
        return {name: value for name, value in self.to_json().items() if value != getattr(usual, name)}

    def without_take_back(self) -> "Rules":
        return replace(self, take_back=False) if self.take_back else self

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` may lie on `onto`."""
        if card.rank + 1 != onto.rank:
            return False
        if self.built_by == "suit":
            return card.suit == onto.suit
        return self.built_by == "rank" or card.is_red != onto.is_red

    def fills_empty_column(self, card: Card) -> bool:
        return self.empty_filled_by == "any" or (self.empty_filled_by == "kings" and card.rank == KING)

    def in_brief(self) -> str:
        """The game, and the rules that are not its own."""
        changes = (
            name.replace("_", " ") + f" {value}" * (value is not True)
            for name, value in self.changes().items()
        )
        return ", ".join([self.game, *changes, *filter(None, [self.caveat])])

    def in_record(self) -> dict[str, Any]:
        """The fields by which any answer in JSON names its game."""
        return {"game": self.game, "rules": self.to_json()} | ({"note": self.caveat} if self.caveat else {})

    def to_json(self) -> dict[str, int | str]:
        """The `rules` of a record. `Rules.of(game, **fields)` reads them back."""
        return {name: value for name, value in vars(self).items() if name != "game"}


def _count(name: str, value: object) -> int:
    number, (least, most) = whole_number(value), _COUNTS[name]
    if number is None or not least <= number <= most:
        raise RulesError(f"fcq plays with {least} to {most} {name}, not {shown(value)}")
    return number


def check_same(one: Rules, other: Rules) -> None:
    """For boards that must have one set of rules. Raises RulesError, which names one that differs."""
    for name in ("game", *RULE_NAMES) if one != other else ():
        if (first := getattr(one, name)) != (second := getattr(other, name)):
            mixed = f"the rules are mixed: {name} is {second} here, and {first} before; "
            raise RulesError(mixed + "choose with " + argument(name) + ", or give each kind apart")


FREECELL = Rules()


@dataclass(frozen=True)
class NamedRules:
    """The game and the rules that a caller or a file has named. It says nothing of the others."""

    items: tuple[tuple[str, int | str], ...] = ()

    @classmethod
    def of(cls, **named: Any) -> "NamedRules":
        """Leaves out those that are None. Raises RulesError for what could be no rule."""
        for name, value in named.items():
            check_name("rule", name, ("game", *RULE_NAMES))
            if not isinstance(value, int | float | str | None):
                raise RulesError(f"the rule {name} cannot be {shown(value)}")
        return cls(tuple((name, value) for name, value in named.items() if value is not None))

    @classmethod
    def all_of(cls, rules: Rules) -> "NamedRules":
        return cls(tuple(vars(rules).items()))

    def __contains__(self, name: str) -> bool:
        return name in dict(self.items)

    def __bool__(self) -> bool:
        return bool(self.items)

    @property
    def rules(self) -> Rules:
        """FreeCell's, but for those named. Raises RulesError."""
        return _overlaid(self, UNNAMED)

    def over(self, stated: "NamedRules") -> Rules:
        """The rules that a file states, with these in place of its own. Raises RulesError."""
        return _overlaid(self, stated)


UNNAMED = NamedRules()


@lru_cache(maxsize=256)
def _overlaid(chosen: NamedRules, stated: NamedRules) -> Rules:
    """Another game brings its own rules, but for those in which the file departs from the game it states."""
    theirs: dict[str, Any] = dict(stated.items)
    if "game" in chosen:
        game = theirs.pop("game", None)
        usual = vars(Rules(game=game)) if game in GAME_NAMES else {}
        theirs = {name: value for name, value in theirs.items() if value != usual.get(name)}
    theirs.update(chosen.items)
    return Rules(**theirs)
