"""The rules of play, and the games that have names."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from fcq.solver.cards import KING, Card
from fcq.solver.errors import RulesError

MAX_DECKS, MAX_COLUMNS, MAX_CELLS = 2, 20, 12
BUILT_BY = ("alternate_color", "suit", "rank")
SEQUENCE_MOVE = ("limited", "unlimited")
EMPTY_FILLED_BY = ("any", "kings", "none")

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


def check_name(kind: str, name: str, known: Collection[str]) -> None:
    """Raise RulesError, with the nearest known name, unless `name` is known."""
    if name not in known:
        from difflib import get_close_matches  # kept out of start-up

        (nearest,) = get_close_matches(str(name).lower(), known, n=1, cutoff=0)
        raise RulesError(f"unknown {kind} {name!r}; did you mean {nearest!r}?")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What may be played. `Rules()` is FreeCell; `Rules.of` gives any game by name.

    `game` decides how numbered deals are laid out, and whether Simple Simon's moves apply.
    Raises RulesError for a value out of range.
    """

    game: str = "freecell"
    decks: int = 1
    columns: int = 8
    cells: int = 4
    built_by: str = "alternate_color"
    sequence_move: str = "limited"
    empty_filled_by: str = "any"

    def __post_init__(self) -> None:
        check_name("game", self.game, GAMES)
        check_name("build rule", self.built_by, BUILT_BY)
        check_name("sequence move", self.sequence_move, SEQUENCE_MOVE)
        check_name("empty-column rule", self.empty_filled_by, EMPTY_FILLED_BY)
        for name, least, most in (
            ("decks", 1, MAX_DECKS),
            ("columns", 1, MAX_COLUMNS),
            ("cells", 0, MAX_CELLS),
        ):
            value = getattr(self, name)
            if not isinstance(value, int) or not least <= value <= most:
                raise RulesError(f"fcq plays with {least} to {most} {name}, not {value!r}")
        if self.is_simon and self.built_by == "alternate_color":
            raise RulesError("simple_simon cannot be built by alternate_color: no suit could be put together")

    @classmethod
    def of(cls, game: str = "freecell", **changes: int | str | None) -> "Rules":
        """The rules of a game or its alias, with any changes that are not None."""
        check_name("game", game, [*GAMES, *ALIASES])
        game = ALIASES.get(game, game)
        given: dict[str, Any] = {name: value for name, value in changes.items() if value is not None}
        return replace(cls(game=game, **GAMES[game]), **given)

    @property
    def is_simon(self) -> bool:
        return self.game == "simple_simon"

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` may lie on `onto`."""
        if card.rank + 1 != onto.rank:
            return False
        if self.built_by == "suit":
            return card.suit == onto.suit
        return self.built_by == "rank" or card.is_red != onto.is_red

    def fills_empty_column(self, card: Card) -> bool:
        return self.empty_filled_by == "any" or (self.empty_filled_by == "kings" and card.rank == KING)

    def to_json(self) -> dict[str, int | str]:
        """The `rules` of a record. `Rules.of(game, **fields)` reads them back."""
        return {name: value for name, value in vars(self).items() if name != "game"}


FREECELL = Rules()
