"""Reading a file of rules: a record's `game` and `rules`, or the JSON of Solvitaire's `--custom-rules`."""

import json
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from fcq.solver.model.errors import InputError, RulesError, message_of, shown
from fcq.solver.model.games import GAMES, Game
from fcq.solver.model.rules import DEALT, MAX_CELLS, MAX_COLUMNS, RULES, NamedRules, Rules
from fcq.solver.text.stated import stated_in
from fcq.solver.text.words import decode

MAX_BYTES = 1 << 20
MOST_SHOWN = 200
_BUILT_BY = {"any-suit": "rank", "red-black": "alternate_color", "same-suit": "suit"}
_FILLED_BY = {"any": "any", "kings": "kings", "no-build": "none"}


class _Part(Struct, forbid_unknown_fields=True, frozen=True, rename=lambda name: name.replace("_", " ")):
    """The defaults are Solvitaire's. A value that fcq cannot play is not among a field's."""


class _Tableau(_Part, frozen=True):
    count: int = 8
    build_policy: Literal["any-suit", "red-black", "same-suit"] = "any-suit"
    spaces_policy: Literal["any", "kings", "no-build"] = "any"
    diagonal_deal: bool = False
    move_built_group: Literal["no", "yes"] = "no"
    move_built_group_policy: str = "same-as-build"
    face_up_cards: Literal["all"] = "all"


class _Foundations(_Part, frozen=True):
    present: bool = True
    initial_cards: Literal["none", "one", "all"] = "none"
    base_card: str = "A"
    removable: bool = False
    only_complete_pile_moves: bool = False


class _Cells(_Part, frozen=True):
    count: int = 0
    pre_filled: int = field(default=0, name="pre-filled")


class _Reserve(_Part, frozen=True):
    size: int = 0
    stacked: bool = False


# The other keys of these four mean nothing in a game that lacks the part.
class _Hole(_Part, frozen=True):
    present: bool = False
    base_card: str = ""
    build_loops: bool = True


class _Stock(_Part, frozen=True):
    size: int = 0
    deal_type: str = ""
    deal_count: int = 1
    redeal: bool = False


class _Accordion(_Part, frozen=True):
    size: int = 0
    moves: tuple[str, ...] = ()
    build_policies: tuple[str, ...] = ()


class _Sequences(_Part, frozen=True):
    count: int = 0
    direction: str = ""
    build_policy: str = ""
    fixed_suit: bool = False


class _Solvitaire(_Part, frozen=True):
    tableau_piles: _Tableau = _Tableau()
    foundations: _Foundations = _Foundations()
    cells: _Cells = _Cells()
    reserve: _Reserve = _Reserve()
    hole: _Hole = _Hole()
    stock: _Stock = _Stock()
    accordion: _Accordion = _Accordion()
    sequences: _Sequences = _Sequences()
    max_rank: Literal[13] = 13
    two_decks: bool = False


def read_rules(data: bytes) -> NamedRules:
    """Raises InputError, which names any key that fcq cannot honour."""
    if len(data) > MAX_BYTES:
        raise InputError(f"too big for a file of rules: the limit is {MAX_BYTES >> 20} MiB")
    try:
        fields = json.loads(decode(data), object_pairs_hook=_once_each)
    except (ValueError, RecursionError) as error:
        raise error if isinstance(error, InputError) else InputError(f"not valid JSON: {error}") from None
    if not isinstance(fields, dict) or not fields:
        raise InputError('it names no rule; write it like {"game": "freecell", "rules": {"cells": 2}}')
    if "verdict" in fields and "game" in fields:
        return stated_in(fields)
    if fields.keys() & {"game", "rules"}:
        return _own_rules(fields)
    try:
        return NamedRules.all_of(_rules_of(msgspec.convert(fields, _Solvitaire)))
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        own = '; fcq\'s own rules go under "rules"' * bool(
            fields.keys() & RULES.keys() - {"cells", "reserve"}
        )
        raise InputError(
            f"fcq cannot play these Solvitaire rules: {str(error)[:MOST_SHOWN]!a}{own}"
        ) from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the key {shown(key)} is there twice")
        fields[key] = value
    return fields


def _own_rules(fields: dict[str, Any]) -> NamedRules:
    for key in sorted(fields.keys() - {"game", "rules"}):
        raise InputError(f'unknown key {shown(key)}; beside "game", each rule goes under "rules"')
    rules = fields.get("rules", {})
    if not isinstance(rules, dict) or "game" in rules:
        raise InputError('"rules" must be an object such as {"cells": 2}, with "game" beside it')
    return NamedRules.chosen(game=fields.get("game"), **rules)


def _rules_of(file: _Solvitaire) -> Rules:
    _refuse_unplayable(file)
    piles, home = file.tableau_piles, file.foundations
    base = DEALT if home.base_card == "random" else home.base_card
    try:
        base_rank = RULES["base_rank"].checked("base_rank", base)
    except RulesError:
        raise InputError(f'"base card" is {shown(base)}, which is no rank') from None
    rules: dict[str, Any] = {name: rule.default for name, rule in RULES.items()} | {
        "decks": 1 + file.two_decks,
        "columns": piles.count,
        "cells": file.cells.count or file.reserve.size,
        "built_by": _BUILT_BY[piles.build_policy],
        "empty_filled_by": _FILLED_BY[piles.spaces_policy],
        "take_back": home.removable,
        "base_rank": base_rank,
        "reserve": file.reserve.size > 0,
    }
    if home.only_complete_pile_moves:
        try:
            return Rules(game="simple_simon", **rules)
        except RulesError as error:
            raise InputError('with "only complete pile moves": ' + message_of(error)) from None
    rules["sequence_move"] = "unlimited" if piles.move_built_group == "yes" else "limited"
    games = []
    for name in (name for name, game in GAMES.items() if _deals_alike(game, file)):
        with suppress(RulesError):
            games.append(Rules(game=name, **rules))
    if not games:
        keys = '"diagonal deal", "initial cards" and "pre-filled"'
        raise InputError(f"none of fcq's games is dealt as {keys} say together")
    return min(games, key=lambda game: len(game.changes()))


def _refuse_unplayable(file: _Solvitaire) -> None:
    piles, home, reserve = file.tableau_piles, file.foundations, file.reserve
    is_simon, is_random = home.only_complete_pile_moves, home.base_card == "random"
    moves_groups = piles.move_built_group == "yes"
    policy = piles.move_built_group_policy.replace("same-as-build", piles.build_policy)
    is_dealt_as_simon = piles.diagonal_deal and home.initial_cards == "none" and not file.cells.pre_filled
    faults = {
        f'a "count" of "tableau piles" outside 1 to {MAX_COLUMNS}': not 1 <= piles.count <= MAX_COLUMNS,
        f'a "count" of "cells" outside 0 to {MAX_CELLS}': not 0 <= file.cells.count <= MAX_CELLS,
        'more cells "pre-filled" than there are': not 0 <= file.cells.pre_filled <= file.cells.count,
        f'a "reserve" of a "size" outside 0 to {MAX_CELLS}': not 0 <= reserve.size <= MAX_CELLS,
        'a "reserve" that is "stacked"': reserve.stacked and reserve.size,
        'both a "reserve" and "cells"': reserve.size and file.cells.count,
        'a game whose "foundations" are not "present"': not home.present,
        'a "hole"': file.hole.present,
        'a "stock"': file.stock.size,
        'an "accordion"': file.accordion.size,
        '"sequences"': file.sequences.count,
        'a "move built group policy" unlike the "build policy"': (
            moves_groups and policy != ("same-suit" if is_simon else piles.build_policy)
        ),
        '"only complete pile moves" in a game but Simple Simon': (
            is_simon and not (moves_groups and is_dealt_as_simon)
        ),
        # Solvitaire's code means a king then, and its paper the last rank.
        'a "base card" but A with a "spaces policy" of kings': (
            home.base_card.upper() != "A" and piles.spaces_policy == "kings"
        ),
        'a random "base card" with no "initial cards"': is_random and home.initial_cards == "none",
        'a random "base card" that is "removable"': is_random and home.removable,
        '"initial cards" of one with a "base card" that is not random': (
            home.initial_cards == "one" and not is_random
        ),
    }
    for words in filter(faults.get, faults):
        raise InputError(f"fcq cannot play {words}")


def _deals_alike(game: Game, file: _Solvitaire) -> bool:
    """But for the order of the columns. Any game sends the first card home if that sets the base rank."""
    deal, piles = game.deal, file.tableau_piles
    in_columns = 52 * (1 + file.two_decks) - file.reserve.size
    is_triangle = in_columns == sum(range(piles.count + 1))
    shapes = ["diagonal", *["late_diagonal"] * is_triangle] if piles.diagonal_deal else ["across", "centred"]
    return (
        deal.shape in shapes
        and deal.aces_home == ("all" if file.foundations.initial_cards == "all" else "none")
        and min(len(deal.cells), file.cells.count) == file.cells.pre_filled
        and not (deal.first_row or deal.sinks_kings or deal.sends_home or "redeals" in game.rules)
    )
