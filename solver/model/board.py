"""A position and its legal moves: the plain statement of the rules, which the kernel is tested against."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, takewhile
from typing import Any

from fcq.solver.model.cards import ACE, DECK, KING, RANKS, SUITS, Card, foundation_cards
from fcq.solver.model.errors import (
    BoardError,
    IllegalMoveError,
    RulesError,
    argument,
    check_type,
    shown,
    whole_number,
)
from fcq.solver.model.moves import FOUNDATION, REDEAL, Move, Place
from fcq.solver.model.rules import DEALT, PACKET, Rules

Cards = tuple[Card, ...]
_ONE_DECK = frozenset(DECK)
_CARDS = {card: card for card in DECK}  # which a plain (rank, suit) finds too
_WORDS = {card: f" {card or '-'}" for card in (*DECK, None)}
_MOST_PARTS = 1000  # far more than any board has; an iterator may have no end


@dataclass(frozen=True)
class Board:
    """A position. `str(board)` is its standard text.

    Each column lists its deepest card first. `foundations` holds the number of cards on each pile, in the
    order H C D S and then again for a second deck or lap. `base` is the rank that they start with; it need be
    given only where the deal sets it.

    Any iterables will do for the parts. Raises BoardError unless they pass `check`, so every board is sound.
    """

    rules: Rules
    columns: tuple[Cards, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    base: int = 0

    def __post_init__(self) -> None:
        check_type("rules", self.rules, Rules, RulesError)
        vars(self).update(
            columns=tuple(
                tuple(map(_card, _parts("a column", each))) for each in _parts("columns", self.columns)
            ),
            cells=tuple(None if card is None else _card(card) for card in _parts("cells", self.cells)),
            foundations=tuple(map(whole_number, _parts("foundations", self.foundations))),
            base=whole_number(self.base or self.rules.base_rank),
        )
        self.check()

    def __str__(self) -> str:
        ranks = "0" + RANKS[self.base - 1 :] + RANKS
        piles = [f" {SUITS[pile % 4]}-{ranks[height]}" for pile, height in enumerate(self.foundations)]
        cells, *columns = ["".join(map(_WORDS.__getitem__, cards)) for cards in (self.cells, *self.columns)]
        return "\n:".join([f"Foundations:{''.join(piles)}\nFreecells:{cells}", *columns]) + "\n"

    def miscounted(self) -> tuple[list[Card], list[Card]]:
        """The cards that there are too many of, and those that are missing, once for each copy."""
        found = list(chain(*self.columns, filter(None, self.cells)))
        for pile, height in enumerate(self.foundations):
            found += foundation_cards(SUITS[pile % 4], self.base)[:height]
        if len(found) == len(DECK) == len(_ONE_DECK.intersection(found)) and self.rules.decks == 1:
            return [], []  # the usual case, and far quicker than counting
        cards, pack = Counter(found), Counter(DECK * self.rules.decks)
        return list((cards - pack).elements()), list((pack - cards).elements())

    def check(self) -> None:
        """Raise BoardError unless the board fits its rules and holds each card of the pack."""
        rules = self.rules
        for name, found, wanted in (
            ("columns", len(self.columns), rules.columns),
            ("cells", len(self.cells), rules.cells),
            ("foundations", len(self.foundations), 4 * rules.decks),
        ):
            if found != wanted:
                raise BoardError(f"the board has {found} {name} and the rules have {wanted}")
        if any(rank not in range(KING + 1) for rank in self.foundations):
            raise BoardError(f"a foundation holds 0 to {KING} cards")
        if self.base not in range(ACE, KING + 1) or rules.base_rank not in (DEALT, self.base):
            raise BoardError(f"the board's base is {shown(self.base)}, and its rules' is {rules.base_rank}")
        if rules.base_rank == DEALT and not any(self.foundations):
            raise BoardError("no foundation shows the base rank; give " + argument("base_rank"))
        if rules.laps and any(
            self.foundations[pile] < KING and self.foundations[pile + 4] for pile in range(4)
        ):
            raise BoardError("a suit's second lap starts only once its first is complete")
        if rules.family.homes_whole_suits and any(0 < rank < KING for rank in self.foundations):
            raise BoardError("in Simple Simon a foundation is empty or holds a whole suit")
        faults = [
            f"{fault}: {' '.join(map(str, cards))}"
            for fault, cards in zip(("too many", "missing"), self.miscounted(), strict=True)
            if cards
        ]
        if faults:
            raise BoardError("; ".join(faults))

    def with_cells(self, number: int) -> "Board":
        """The same position with so many cells. Their cards move up only if they must."""
        rules = replace(self.rules, cells=number)
        cells, number = self.cells, rules.cells
        if any(cells[number:]):
            cells = tuple(filter(None, cells))
        if any(cells[number:]):
            raise BoardError(f"{len(cells)} cards do not fit in {number} cells")
        cells = (*cells, *[None] * number)[:number]
        return self.with_parts(rules=rules, cells=cells)

    def with_parts(self, **parts: Any) -> "Board":
        """With no check, for parts that are known to fit."""
        board = object.__new__(Board)
        vars(board).update(vars(self), **parts)
        return board

    def builds(self, card: Card, onto: Card) -> bool:
        return self.rules.builds(card, onto, self.base)

    @property
    def free_cells(self) -> int:
        return 0 if self.rules.reserve else self.cells.count(None)

    def is_won(self) -> bool:
        return all(rank == KING for rank in self.foundations)

    def places(self) -> list[Place]:
        """Every column, every cell and the foundations."""
        columns = (Place("column", number + 1) for number in range(len(self.columns)))
        cells = (Place("cell", number + 1) for number in range(len(self.cells)))
        return [*columns, *cells, FOUNDATION]

    def cards_at(self, place: Place) -> Cards:
        """The cards in a column or a cell, deepest first."""
        if place.kind == "column":
            return self.columns[place.number - 1]
        card = self.cells[place.number - 1] if place.kind == "cell" else None
        return (card,) if card else ()

    def foundation_tops(self) -> Cards:
        """The top card of each foundation that has one. Two that are alike count once."""
        tops = [(pile, height) for pile, height in enumerate(self.foundations) if height]
        if self.rules.laps:
            tops = list({pile % 4: height for pile, height in tops}.items())
        return tuple(dict.fromkeys(foundation_cards(SUITS[pile % 4], self.base)[at - 1] for pile, at in tops))

    def fits_foundation(self, card: Card) -> bool:
        return bool(self._piles_for(card))

    def cards_moved(self, move: Move) -> Cards:
        """Those of a legal move, deepest first."""
        if move.card is None:
            return ()
        return (move.card,) if move.source == FOUNDATION else self.cards_at(move.source)[-move.count :]

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move, to each empty cell and column."""
        places = self.places()
        tops = [(place, self.cards_at(place)[-1:]) for place in places]
        for source in places:
            for run in self.runs_at(source):
                for target, top in tops:
                    may_fit = not top or (top[0].rank - run[0].rank) % KING in (1, KING - 1)  # to save time
                    if may_fit and target != source and not self._objection(run, target):
                        yield Move(run[0], len(run), source, target)
        if not self._redeal_objection():
            yield REDEAL

    def runs_at(self, source: Place) -> Iterator[Cards]:
        """All that could be picked up from a place, from the shortest."""
        if source == FOUNDATION and self.rules.take_back:
            yield from zip(self.foundation_tops())
        cards = self.cards_at(source)
        yield from takewhile(self._is_run, (cards[-count:] for count in range(1, len(cards) + 1)))

    def play(self, move: Move) -> "Board":
        """The board after a move. Raises IllegalMoveError, which says why."""
        if move == REDEAL:
            return self._redealt()
        run = self._picked_up(move)
        if objection := self._objection(run, move.target):
            raise IllegalMoveError(objection)
        if move.source == FOUNDATION:
            height = run[0].height(self.base)
            board = self._with_pile(self._piles_at(run[0].suit, height)[-1], height - 1)
        else:
            board = self._with(move.source, self.cards_at(move.source)[: -move.count])
        if move.target == FOUNDATION:
            return board._with_pile(self._piles_for(run[-1])[0], run[0].height(self.base))
        return board._with(move.target, self.cards_at(move.target) + run)

    def has_place(self, place: Place) -> bool:
        size = {"column": len(self.columns), "cell": len(self.cells)}.get(place.kind, 0)
        return place == FOUNDATION or place.number in range(1, size + 1)

    def _redeal_objection(self) -> str | None:
        if not self.rules.redeals:
            return "there is no redeal left"
        is_crowded = sum(map(len, self.columns)) > PACKET * len(self.columns)
        return f"the cards do not fit {PACKET} to a column, so there can be no redeal" if is_crowded else None

    def _redealt(self) -> "Board":
        """The columns are gathered from the left, each from its top card down, and dealt in packets."""
        if objection := self._redeal_objection():
            raise IllegalMoveError(objection)
        cards = tuple(chain.from_iterable(map(reversed, self.columns)))
        packets = (cards[start : start + PACKET] for start in range(0, PACKET * len(self.columns), PACKET))
        return self.with_parts(rules=self.rules.after_redeal(), columns=tuple(each[::-1] for each in packets))

    def _picked_up(self, move: Move) -> Cards:
        for place in (move.source, move.target):
            if not self.has_place(place):
                raise IllegalMoveError(f"there is no {place}")
        if move.source == FOUNDATION and not self.rules.take_back:
            words = "the foundations never give a card back"
            raise IllegalMoveError(
                words if self.rules.is_simon else f"{words} without " + argument("take_back")
            )
        if move.source == move.target:
            raise IllegalMoveError(f"the move starts and ends at {move.source}")
        if move.source == FOUNDATION:
            if move.count != 1:
                raise IllegalMoveError("cards come back from the foundations one at a time")
            if move.card is None or move.card not in self.foundation_tops():
                raise IllegalMoveError(f"{move.card} is not on top of a foundation")
            return (move.card,)
        cards = self.cards_at(move.source)
        if not cards:
            raise IllegalMoveError(f"{move.source} is empty")
        if not 1 <= move.count <= len(cards):
            raise IllegalMoveError(f"{move.source} does not hold {move.count} cards")
        run = cards[-move.count :]
        if run[0] != move.card:
            raise IllegalMoveError(f"the card to move from {move.source} is {run[0]}, not {move.card}")
        if not self._is_run(run):
            is_no_run = f"{' '.join(map(str, run))} is not a run"
            raise IllegalMoveError("cards move one at a time" if self.rules.up_or_down else is_no_run)
        return run

    def _is_run(self, cards: Cards) -> bool:
        return all(self.builds(card, onto) and not self.rules.up_or_down for onto, card in pairwise(cards))

    def _objection(self, run: Cards, target: Place) -> str | None:
        """Why a run may not go to a place, if it may not."""
        if target == FOUNDATION:
            return self._foundation_objection(run)
        there = self.cards_at(target)
        if target.kind == "cell":
            if self.rules.reserve:
                return "no card may go to the reserve"
            if there:
                return f"{target} already holds {there[0]}"
            return "a cell holds only one card" if len(run) > 1 else None
        if there and not self.builds(run[0], there[-1]):
            return f"{run[0]} does not go on {there[-1]}"
        if not there and not self.rules.fills_empty_column(run[0], self.base):
            last = "a king" if self.base == ACE else f"the rank {RANKS[self.base - 2]}"
            fillers = f"only {last}" if self.rules.empty_filled_by == "kings" else "nothing"
            return f"{fillers} may fill an empty column"
        return self._room_objection(run, to_empty_column=not there)

    def _foundation_objection(self, run: Cards) -> str | None:
        if self.rules.family.homes_whole_suits:
            if len(run) != KING or len({card.suit for card in run}) > 1:
                return "only a whole suit, king to ace, goes to the foundations"
        elif len(run) > 1:
            return "cards go to the foundations one at a time"
        return None if self._piles_for(run[-1]) else f"no foundation is ready for {run[-1]}"

    def _room_objection(self, run: Cards, to_empty_column: bool) -> str | None:
        if self.rules.sequence_move == "unlimited":
            return None
        spare_columns = self.columns.count(()) - to_empty_column if self.rules.empty_filled_by == "any" else 0
        if self.rules.family.moves_pieces:
            size, room = 1 + sum(onto.suit != card.suit for onto, card in pairwise(run)), 2**spare_columns
            unit = "one-suit pieces"
        else:
            size, room = len(run), (self.free_cells + 1) * 2**spare_columns
            unit = "cards"
        return f"the run has {size} {unit} and there is room to move {room}" if size > room else None

    def _piles_for(self, card: Card) -> list[int]:
        piles = self._piles_at(card.suit, card.height(self.base) - 1)
        return [
            pile for pile in piles if pile < 4 or not self.rules.laps or self.foundations[pile - 4] == KING
        ]

    def _piles_at(self, suit: str, height: int) -> list[int]:
        piles = range(SUITS.index(suit), len(self.foundations), 4)
        return [pile for pile in piles if self.foundations[pile] == height]

    def _with_pile(self, pile: int, height: int) -> "Board":
        return self.with_parts(foundations=(*self.foundations[:pile], height, *self.foundations[pile + 1 :]))

    def _with(self, place: Place, cards: Cards) -> "Board":
        at, columns, cells = place.number - 1, self.columns, self.cells
        if place.kind == "column":
            return self.with_parts(columns=(*columns[:at], cards, *columns[at + 1 :]))
        return self.with_parts(cells=(*cells[:at], cards[0] if cards else None, *cells[at + 1 :]))


def sound_board(
    rules: Rules,
    columns: tuple[Cards, ...],
    cells: tuple[Card | None, ...],
    heights: tuple[int, ...],
    base: int,
) -> Board:
    """A board made with no check, from the parts of one that was dealt or checked."""
    board = object.__new__(Board)
    vars(board).update(rules=rules, columns=columns, cells=cells, foundations=heights, base=base)
    return board


def _parts(name: str, parts: Iterable[Any]) -> tuple[Any, ...]:
    try:
        items = iter(parts)
    except TypeError:
        raise BoardError(f"{name} must be a sequence, not {shown(parts)}") from None
    found = tuple(islice(items, _MOST_PARTS))
    if len(found) == _MOST_PARTS:
        raise BoardError(f"there is far too much in {name}")
    return found


def _card(card: Any) -> Card:
    try:
        return _CARDS[card]
    except (KeyError, TypeError):
        raise BoardError(f"{shown(card)} is not a Card") from None
