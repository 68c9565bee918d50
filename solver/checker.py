"""Checks that patience boards cannot be won:    python3 checker.py FILE

FILE has a record on each line, as `fcq solve --format jsonl` prints them. For each that is `unsolvable`,
this program builds a set of positions that holds the start, holds no win, and that no move leaves. It
shares no code with fcq's search, and compares whole positions.

It judges the board that a record shows. It does not check that this is the deal that the record names.
It does not check wins. It exits 0 if every loss is confirmed, 1 if one is refuted, 3 if one met a limit or
there is none, and 2 for bad input.

It trusts five facts, which fcq's docs/proofs.md proves:

1. Order. The order of the columns, of the cells and of the foundations does not count.
2. Runs. A run that needs room to move can be moved card by card; in Simple Simon, by its one-suit pieces.
3. Forgetting. Twins are cards that build alike. If a position forgets which twin a card is, and lets it
   go home as any that is not accounted for, it has all the moves that it had before.
4. Safe moves. A card is safe if each foundation of its suit has reached the rank below, and each card that
   could be built on it is home or safe. Where cards may be taken back, it must be safe even if it is home.
   Sending a safe card home brings a win nearer, if there is one. So no shortest win takes one back.
5. Layers. A position that is lost with more forgotten is lost. So a search may leave it out.

A record's `proof` only advises which cards not to forget. Bad advice costs time, and can do no more.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

DEFAULT_SECONDS = 1200.0
DEFAULT_MEMORY = 2 << 30

# A card is a byte: 16 times its rank, plus its suit. The last bit is its colour. A card whose suit is
# forgotten has FORGOTTEN in place of the suit, and keeps its colour if building goes by colour.
RANKS, SUITS = "A23456789TJQK", "HCDS"
RANK, SUIT, COLOUR, FORGOTTEN, KING = 16, 7, 1, 4, 13
CARDS = {f"{RANKS[rank]}{SUITS[suit]}": RANK * (rank + 1) + suit for rank in range(KING) for suit in range(4)}
ALL_CARDS = frozenset(CARDS.values())

# A position is bytes: the card that each foundation wants next, the cards in the cells, and each column
# from its deepest card up, with GAP between these parts. A full foundation wants a card of rank 14.
GAP = b"\xff"
CELL, FOUNDATION = -1, -2  # sources of a move, besides the columns
BYTES_A_POSITION = 150  # what Python needs to keep one, besides those bytes

# Only Simple Simon has moves of its own. Any other name might be a misspelling of it.
GAMES = (
    *("freecell", "relaxed_freecell", "forecell", "bakers_game", "kings_only_bakers_game", "eight_off"),
    *("seahaven_towers", "relaxed_seahaven_towers", "beleaguered_castle", "citadel", "streets_and_alleys"),
    *("bakers_dozen", "good_measure", "cruel", "fan", "der_katzenschwanz", "die_schlange", "simple_simon"),
)
RULES: dict[str, Any] = {
    "decks": range(1, 3),
    "columns": range(1, 21),
    "cells": range(13),
    "built_by": ("alternate_color", "suit", "rank"),
    "sequence_move": ("limited", "unlimited"),
    "empty_filled_by": ("any", "kings", "none"),
    "take_back": (False, True),
}


class Game:
    """The moves of a game, in which loose cards that are not `pinned` have their suits forgotten.

    A card is loose if it is in a cell, or if it and all that lie on it are built on the card below or lie
    on the table. With every card pinned, this is the real game.
    """

    def __init__(self, rules: dict[str, Any], is_simon: bool, pinned: frozenset[int]) -> None:
        self.cells, self.is_simon = rules["cells"], is_simon
        self.by_suit, self.by_colour = rules["built_by"] == "suit", rules["built_by"] == "alternate_color"
        self.is_unlimited, self.takes_back = rules["sequence_move"] == "unlimited", rules["take_back"]
        self.least_filler = {"any": 1, "kings": KING, "none": KING + 1}[rules["empty_filled_by"]]
        self.forgetting = bytes(
            [self.blank(card) if card in ALL_CARDS - pinned else card for card in range(256)]
        )

    def blank(self, card: int) -> int:
        """A card with its suit forgotten."""
        return card - (card & SUIT) + FORGOTTEN + (card & COLOUR if self.by_colour else 0)

    def builds(self, card: int, onto: int) -> bool:
        if rank_of(card) + 1 != rank_of(onto):
            return False
        if self.by_suit:
            return card & SUIT == onto & SUIT
        return not self.by_colour or card & COLOUR != onto & COLOUR

    def moves_with(self, card: int, below: int) -> bool:
        """Whether a run may hold these two cards and still need no room to move. Fact 2."""
        return self.builds(card, below) and (self.is_unlimited or (self.is_simon and card + RANK == below))

    def forget_in(self, column: bytes) -> bytes:
        fixed = len(column)
        while fixed == 1 or (fixed > 1 and self.builds(column[fixed - 1], column[fixed - 2])):
            fixed -= 1
        return column[:fixed] + column[fixed:].translate(self.forgetting) if fixed < len(column) else column

    def forget(self, position: bytes) -> bytes:
        wanted, cells, *columns = position.split(GAP)
        columns = [self.forget_in(column) for column in columns]
        return pack(wanted, in_order(cells.translate(self.forgetting)), columns)

    def successors(self, position: bytes) -> list[bytes]:
        """The positions one move on; or only the one after a safe move, if there is such a move."""
        wanted, cells, *columns = position.split(GAP)
        lifts = [(cells[i : i + 1], CELL, cells[:i] + cells[i + 1 :], columns) for i in range(len(cells))]
        for at, column in enumerate(columns):
            for depth in range(len(column) - 1, -1, -1):
                rest = self.forget_in(column[:depth])
                lifts.append((column[depth:], at, cells, changed(columns, at, rest)))
                if depth and not self.moves_with(column[depth], column[depth - 1]):
                    break
        found = []
        for run, source, cells, columns in lifts:  # the cards in hand, their column, and what is left
            if len(run) == (KING if self.is_simon else 1) and run[-1] < wanted[-1] + RANK:
                names = self.names(run, wanted, position)
                for card in names:
                    if card in wanted:
                        raised = in_order(changed_byte(wanted, wanted.index(card), card + RANK * len(run)))
                        found.append(pack(raised, cells, columns))
                        if len(names) == 1 and not self.is_simon and self.is_safe(card, wanted):
                            return found[-1:]
            self.put_down(run, source, wanted, cells, columns, found)
        if self.takes_back:
            wanted, cells, *columns = position.split(GAP)
            for at in range(len(wanted)):
                card = wanted[at] - RANK
                lowered = in_order(changed_byte(wanted, at, card))
                if card >= RANK and not self.is_safe(card, lowered):
                    self.put_down(bytes([card]), FOUNDATION, lowered, cells, columns, found)
        return found

    def put_down(
        self, run: bytes, source: int, wanted: bytes, cells: bytes, columns: list[bytes], found: list[bytes]
    ) -> None:
        """Add to `found` the positions with the cards in hand in a cell, or on another column."""
        run = run.translate(self.forgetting)
        if len(run) == 1 and source != CELL and len(cells) < self.cells:
            found.append(pack(wanted, in_order(cells + run), columns))
        for at, column in enumerate(columns):
            fits = self.builds(run[0], column[-1]) if column else rank_of(run[0]) >= self.least_filler
            if fits and at != source:
                found.append(pack(wanted, cells, changed(columns, at, column + run)))

    def names(self, run: bytes, wanted: bytes, position: bytes) -> list[int]:
        """The cards that a run's top card may be, if it is all of one suit. Fact 3."""
        card = run[-1]
        if not card & FORGOTTEN:
            return [card] if all(other & SUIT == card & SUIT for other in run) else []
        twins = [card - (card & SUIT) + suit for suit in range(4)]
        return [
            twin
            for twin in twins
            if self.blank(twin) == card and copies_in_play(twin, wanted) > position.count(twin, len(wanted))
        ]

    def is_safe(self, card: int, wanted: bytes) -> bool:
        """Fact 4."""
        if card - RANK < wanted[0] - (wanted[0] & SUIT):  # every card of a lower rank is home
            return True
        if copies_in_play(card - RANK, wanted):
            return False
        for suit in range(4):
            child = card - (card & SUIT) - RANK + suit
            may_come = self.builds(child, card) and (self.takes_back or copies_in_play(child, wanted))
            if may_come and not self.is_safe(child, wanted):
                return False
        return True

    def disorder(self, position: bytes) -> int:
        """A guess at how far off a win is. It sets the order in which moves are tried, and nothing else."""
        wanted, cells, *columns = position.split(GAP)
        total = 32 * len(cells) - rank_of(sum(wanted))
        for column in columns:
            total += 8 if column else 0
            for depth in range(len(column)):
                card = column[depth]
                if depth and not self.builds(card, column[depth - 1]):
                    total += 6 if card > column[depth - 1] else 4
                elif depth and self.is_simon and card + RANK != column[depth - 1]:
                    total += 2
                total += 4 * (len(column) - 1 - depth) if card in wanted else 0
        return total


def rank_of(card: int) -> int:
    return card >> 4


def copies_in_play(card: int, wanted: bytes) -> int:
    copies = 0
    for next_card in wanted:
        copies += next_card & SUIT == card & SUIT and next_card <= card
    return copies


def pack(wanted: bytes, cells: bytes, columns: list[bytes]) -> bytes:
    """Fact 1. The first two parts must be in order."""
    return GAP.join([wanted, cells, *sorted(columns)])


def in_order(cards: bytes) -> bytes:
    return bytes(sorted(cards)) if len(cards) > 1 else cards


def changed(columns: list[bytes], at: int, column: bytes) -> list[bytes]:
    columns = columns[:]
    columns[at] = column
    return columns


def changed_byte(cards: bytes, at: int, card: int) -> bytes:
    return cards[:at] + bytes([card]) + cards[at + 1 :]


class LimitError(Exception):
    """The check has run out of `seconds` or of `memory`."""


class Budget:
    """Counts the positions that are held, in all layers. `poll` is called about ten times a second."""

    def __init__(self, seconds: float, most_held: int, poll: Callable[[], object] | None) -> None:
        self.polled = time.monotonic()
        self.end, self.most_held, self.poll = self.polled + seconds, most_held, poll
        self.entered = self.waiting = 0

    def enter(self) -> None:
        self.entered += 1
        if self.entered + self.waiting > self.most_held:
            raise LimitError("memory")
        if self.entered % 64 == 1:
            now = time.monotonic()
            if self.entered % 1024 == 1:
                time.sleep(0)  # compiled, nothing else lets other threads run
            if now > self.end:
                raise LimitError("seconds")
            if self.poll and now > self.polled + 0.1:
                self.poll()
                self.polled = time.monotonic()
                self.end += self.polled - now  # the caller's time is not ours


LOST, WINNABLE = -1, -2  # any other mark is a position's place among those that are still open


class Layer:
    """Says which positions of a game are lost, and remembers. `above` is a layer that forgets more."""

    def __init__(self, game: Game, above: "Layer | None", budget: Budget) -> None:
        self.game, self.above, self.budget = game, above, budget
        self.marks: dict[bytes, int] = {}

    def is_lost(self, start: bytes) -> bool:
        """A depth-first search for strongly connected components, by Gabow's method.

        A component is marked lost once all its moves have been seen to lead into it or to lost positions.
        Each open position leads to the end of the path, so when that can be won, so can they all.
        """
        marks, budget = self.marks, self.budget
        opened: list[bytes] = []
        roots: list[int] = []  # where in `opened` each unfinished component begins
        path = [(-1, [self.game.forget(start)])]  # a place in `opened`, and the positions yet to try from it
        waiting_before, budget.waiting = budget.waiting, budget.waiting + 1
        while path:
            place, waiting = path[-1]
            if not waiting:
                path.pop()
                if roots and roots[-1] == place:
                    roots.pop()
                    while len(opened) > place:
                        marks[opened.pop()] = LOST
                continue
            position = waiting.pop()
            budget.waiting -= 1
            mark = marks.get(position)
            if mark == WINNABLE or rank_of(position[0]) > KING:  # the lowest foundation is full
                marks.update(dict.fromkeys(opened, WINNABLE))
                budget.waiting = waiting_before
                return False
            if mark is not None:
                while mark != LOST and roots[-1] > mark:
                    roots.pop()
            elif self.above is None or not self.above.is_lost(position):  # fact 5
                budget.enter()
                marks[position] = len(opened)
                roots.append(len(opened))
                path.append((len(opened), self.to_try(position)))
                opened.append(position)
        return True

    def to_try(self, position: bytes) -> list[bytes]:
        """The successors, with those to try first at the end: the ones that are known, then the best."""
        known, new = [], []
        for successor in self.game.successors(position):
            if successor in self.marks:
                known.append(successor)
            else:
                new.append((-self.game.disorder(successor), successor))
        new.sort()
        self.budget.waiting += len(known) + len(new)
        return [successor for _, successor in new] + known


class Claim(NamedTuple):
    """That a board is lost. `advice` has the pinned cards of each layer to search, from the coarsest on."""

    game: str
    rules: dict[str, Any]
    start: bytes
    advice: list[frozenset[int]]

    @property
    def is_simon(self) -> bool:
        return self.game == "simple_simon"

    def __str__(self) -> str:
        rules = ", ".join([f"{name} {self.rules[name]}" for name in RULES]).lower()
        return f"{self.game} ({rules})" + (", without redeals" if self.game == "cruel" else "")


class Finding(NamedTuple):
    status: str  # "confirmed", "refuted", or the limit that was met: "seconds" or "memory"
    positions: int


def check(
    claim: Claim,
    max_seconds: float = DEFAULT_SECONDS,
    max_memory: int = DEFAULT_MEMORY,
    poll: Callable[[], object] | None = None,
) -> Finding:
    """A loss in any layer confirms a claim. Only a win in the last, which is the real game, refutes it."""
    budget = Budget(max_seconds, max_memory // (len(claim.start) + BYTES_A_POSITION), poll)
    has_twins = claim.rules["built_by"] != "suit" and not claim.is_simon
    layer = None
    try:
        for pinned in [*(claim.advice if has_twins else []), ALL_CARDS]:
            layer = Layer(Game(claim.rules, claim.is_simon, pinned), layer, budget)
            if layer.is_lost(claim.start):
                return Finding("confirmed", budget.entered)
    except LimitError as limit:
        return Finding(str(limit), budget.entered)
    except MemoryError:
        return Finding("memory", budget.entered)
    return Finding("refuted", budget.entered)


def read_claim(record: dict[str, Any]) -> Claim:
    """Raises ValueError unless the record has a game, rules and a whole board."""
    rules, board = record.get("rules"), record.get("board")
    if not (isinstance(record.get("game"), str) and isinstance(rules, dict) and isinstance(board, str)):
        raise ValueError("the record needs a `game`, its `rules` and a `board`")
    if record["game"] not in GAMES:
        raise ValueError(f"the game {record['game'][:40]!a} is unknown")
    rules = {"take_back": False} | rules  # which a record may lack
    for name in [*RULES, *rules]:
        if (
            name not in RULES
            or type(rules.get(name)) is not type(RULES[name][0])
            or rules[name] not in RULES[name]
        ):
            raise ValueError(f"the rule {name[:40]!a} is missing, unknown or out of range")
    if rules["take_back"] and record["game"] == "simple_simon":
        raise ValueError("no card is taken back in Simple Simon")
    return Claim(record["game"], rules, read_board(board, rules), read_advice(record))


def read_board(text: str, rules: dict[str, Any]) -> bytes:
    form = r"Foundations:((?: [HCDS]-[0A2-9TJQK])+)\nFreecells:((?: -| CARD)*)\n((?::(?: CARD)*\n)+)"
    if not (parts := re.fullmatch(form.replace("CARD", "[A2-9TJQK][HCDS]"), text.rstrip() + "\n")):
        raise ValueError("the board is not in fcq's standard form")
    wanted = [RANK * (f"0{RANKS}".index(pile[2]) + 1) + SUITS.index(pile[0]) for pile in parts[1].split()]
    cells = bytes([CARDS[word] for word in parts[2].split() if word != "-"])
    columns = [bytes([CARDS[word] for word in line.split()[1:]]) for line in parts[3].splitlines()]
    if len(columns) != rules["columns"] or len(parts[2].split()) > rules["cells"]:
        raise ValueError("the board has other columns or cells than its rules")
    home = [card for next_card in wanted for card in range(RANK + next_card % RANK, next_card, RANK)]
    is_whole = sorted([*home, *cells, *b"".join(columns)]) == sorted([*ALL_CARDS] * rules["decks"])
    if not is_whole or sorted([card & SUIT for card in wanted]) != sorted([0, 1, 2, 3] * rules["decks"]):
        raise ValueError("the board lacks a card or a foundation, or has one too many")
    return pack(in_order(bytes(wanted)), in_order(cells), columns)


def read_advice(record: dict[str, Any]) -> list[frozenset[int]]:
    """The proof's layers. Unless it ends in the real game, finer ones follow, in case it is mistaken."""
    try:
        layers = [frozenset([CARDS[name] for name in layer]) for layer in record["proof"]["layers"][:16]]
        if record["proof"]["search"] == "real":
            return layers
    except (KeyError, TypeError):
        layers = []
    layers = layers or [frozenset()]
    for rank in (11, 8, 5):
        if (finer := layers[-1] | {card for card in ALL_CARDS if rank_of(card) >= rank}) != layers[-1]:
            layers.append(finer)
    return layers


def read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is there twice")
    return dict(pairs)


def read_claims(lines: Iterable[str]) -> dict[int, Claim | None]:
    """By the number of its line, what each record claims, if that is a loss. Raises ValueError."""
    claims = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                record = json.loads(line, object_pairs_hook=read_object)
                if not isinstance(record, dict) or "verdict" not in record:
                    raise ValueError("this is no record, for it has no `verdict`")
                if record["verdict"] not in ("solved", "unsolvable", "undecided", "failed"):
                    raise ValueError("the `verdict` is none of fcq's")
                claims[number] = read_claim(record) if record["verdict"] == "unsolvable" else None
        except (json.JSONDecodeError, RecursionError):
            raise ValueError(f"line {number}: this is no record, as `--format jsonl` prints them") from None
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    if not claims:
        raise ValueError("there is no record")
    return claims


def size(text: str) -> int:
    if not (parts := re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT])(iB|B|)", text, re.IGNORECASE)):
        raise ValueError(text)
    return int(float(parts[1]) * (1000 if len(parts[3]) == 1 else 1024) ** " KMGT".index(parts[2].upper()))


def main() -> int:
    import argparse

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", metavar="FILE", help="records; - is standard input")
    parser.add_argument("--max-seconds", type=float, default=DEFAULT_SECONDS, help="a board (default: 1200)")
    parser.add_argument("--max-memory", type=size, default=DEFAULT_MEMORY, help="a board (default: 2GiB)")
    asked = parser.parse_args()
    if not (asked.max_seconds > 0 and asked.max_memory > 0):
        parser.error("a limit must be above 0")
    try:
        with open(sys.stdin.fileno() if asked.file == "-" else asked.file, encoding="utf-8-sig") as file:
            claims = read_claims(file)
    except (OSError, ValueError) as error:
        parser.exit(2, f"Error: {error}\n")
    words = {"confirmed": "confirmed: the board is lost", "refuted": "REFUTED: the board can be won"}
    statuses = []
    for number, claim in claims.items():
        if claim:
            status, positions = check(claim, asked.max_seconds, asked.max_memory)
            statuses.append(status)
            outcome = words.get(status, f"stopped by --max-{status}")
            print(f"Line {number}: {outcome} ({positions:,} positions); the game is {claim}", flush=True)
    confirmed, refuted = statuses.count("confirmed"), statuses.count("refuted")
    stopped = len(statuses) - confirmed - refuted
    print(f"Losses: {confirmed:,} confirmed, {refuted:,} refuted, {stopped:,} stopped by a limit.")
    print(f"Wins and other records, left unchecked: {len(claims) - len(statuses):,}.")
    print("This judges the boards shown. It does not check that they are the deals named.")
    return 1 if refuted else 3 if stopped or not statuses else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
