"""The games that have names. Each is one entry of `GAMES`: its rules, and the shape of its deal."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fcq.solver.model.cards import KING


class Family(NamedTuple):
    """All the games that have the same kinds of move. `kernel/families.py` has the search of each."""

    name: str
    cards_home_at_once: int
    moves_pieces: bool  # whether a run moves by its one-suit pieces, rather than card by card

    @property
    def homes_whole_suits(self) -> bool:
        """Whether a suit goes to its foundation in one move, king to ace, and in no other way."""
        return self.cards_home_at_once == KING


FREECELL_FAMILY = Family("freecell", cards_home_at_once=1, moves_pieces=False)
SIMON_FAMILY = Family("simple_simon", cards_home_at_once=KING, moves_pieces=True)


class Deal(NamedTuple):
    """How a shuffled pack is laid out. By default it goes across the columns, from the left."""

    # "fan" leaves the last card alone in the last column, and "centred" the last row in the middle. The rows
    # of "steps" shrink from the right, and of "diagonal" from the left. "late_diagonal" ends with a full row.
    shape: Literal["across", "fan", "centred", "steps", "diagonal", "late_diagonal", "kings_lead"] = "across"
    # Those that take the last cards of the pack, from 0. A reserve takes them too.
    cells: tuple[int, ...] = ()
    # "two" are the last; "three" are the first, and the fourth is then dealt first.
    aces_home: Literal["none", "two", "three", "first_deck", "all"] = "none"
    first_row: str = ""  # cards that are dealt before the rest
    sinks_kings: bool = False  # to the bottom of their columns
    sends_home: bool = False  # each card that fits a foundation as it is dealt


class Game(NamedTuple):
    rules: Mapping[str, int | str] = {}  # those that are not FreeCell's
    deal: Deal = Deal()
    aliases: tuple[str, ...] = ()
    family: Family = FREECELL_FAMILY


_BAKERS_GAME = {"built_by": "suit"}
_KINGS_ONLY = {"built_by": "suit", "empty_filled_by": "kings"}
_RELAXED = {"sequence_move": "unlimited"}
_CASTLE: dict[str, int | str] = {"cells": 0, "built_by": "rank"}
_NO_FILLING = {"empty_filled_by": "none"}
_TWO_DECKS: dict[str, int | str] = {"decks": 2, "columns": 9, "cells": 8, **_NO_FILLING}
_CRUEL: dict[str, int | str] = {**_BAKERS_GAME, **_NO_FILLING, "columns": 12, "cells": 0}
_CHALLENGE = Deal(first_row="2C 2S 2H 2D AC AS AH AD")

FC_SOLVES_GAMES = {
    "freecell": Game(),
    "relaxed_freecell": Game(_RELAXED),
    "forecell": Game({"empty_filled_by": "kings"}, Deal(cells=(0, 1, 2, 3))),
    "bakers_game": Game(_BAKERS_GAME),
    "kings_only_bakers_game": Game(_KINGS_ONLY, aliases=("ko_bakers_game",)),
    "eight_off": Game({**_KINGS_ONLY, "cells": 8}, Deal(cells=(0, 2, 4, 6))),
    "seahaven_towers": Game({**_KINGS_ONLY, "columns": 10}, Deal(cells=(1, 2)), ("seahaven",)),
    "relaxed_seahaven_towers": Game(
        {**_KINGS_ONLY, **_RELAXED, "columns": 10}, Deal(cells=(1, 2)), ("relaxed_seahaven",)
    ),
    "beleaguered_castle": Game(_CASTLE, Deal(aces_home="all")),
    "citadel": Game(_CASTLE, Deal(aces_home="all", sends_home=True)),
    "streets_and_alleys": Game(_CASTLE),
    "bakers_dozen": Game({**_CASTLE, **_NO_FILLING, "columns": 13}, Deal(sinks_kings=True)),
    "good_measure": Game({**_CASTLE, **_NO_FILLING, "columns": 10}, Deal(aces_home="two", sinks_kings=True)),
    "cruel": Game({**_CRUEL, "redeals": "unlimited"}, Deal(aces_home="all")),
    "fan": Game({**_KINGS_ONLY, "columns": 18, "cells": 0}, Deal("fan")),
    "der_katzenschwanz": Game({**_TWO_DECKS, **_RELAXED}, Deal("kings_lead"), ("der_katz",)),
    "die_schlange": Game(_TWO_DECKS, Deal("kings_lead", aces_home="all")),
    "simple_simon": Game({**_CASTLE, "columns": 10}, Deal("steps"), family=SIMON_FAMILY),
}
GAMES = FC_SOLVES_GAMES | {
    "penguin": Game(
        {**_KINGS_ONLY, **_RELAXED, "columns": 7, "cells": 7, "base_rank": "dealt"}, Deal(aces_home="three")
    ),
    "double_freecell": Game(
        {"decks": 2, "columns": 10, "cells": 6, "laps": True}, Deal(aces_home="first_deck")
    ),
    "challenge_freecell": Game({}, _CHALLENGE),
    "super_challenge_freecell": Game({"empty_filled_by": "kings"}, _CHALLENGE),
    "perseverance": Game({**_CRUEL, **_RELAXED, "redeals": 2}, Deal(aces_home="all")),
    "fortress": Game({**_BAKERS_GAME, "columns": 10, "cells": 0, "up_or_down": True}),
    "canister": Game({**_CASTLE, **_RELAXED}, Deal("centred")),
    "american_canister": Game({"cells": 0, **_RELAXED}, Deal("centred")),
    "somerset": Game({"columns": 10, "cells": 0}, Deal("diagonal")),
    "king_albert": Game({"columns": 9, "cells": 7, "reserve": True}, Deal("late_diagonal")),
    "raglan": Game({"columns": 9, "cells": 6, "reserve": True}, Deal("diagonal", aces_home="all")),
}
ALIASES = {alias: name for name, game in GAMES.items() for alias in game.aliases}
GAME_NAMES = (*GAMES, *ALIASES)
