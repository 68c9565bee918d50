"""The rules of play. Each is declared once, and its flag, schemas, column and control follow from that."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from fcq.solver.model.cards import ACE, KING, Card
from fcq.solver.model.errors import RulesError, argument, shown, switch, whole_number
from fcq.solver.model.games import ALIASES, GAME_NAMES, GAMES, SIMON_FAMILY, Deal, Family

MAX_DECKS, MAX_COLUMNS, MAX_CELLS, MAX_REDEALS = 2, 20, 12, 99
PACKET = 4  # the cards that a redeal gives each column
LEAST_REDEALT = 12  # columns, which hold all of a deck but its aces
DEALT, UNLIMITED = "dealt", "unlimited"
LIKENESS = 0.7  # of a misspelt name to the one that was meant, as difflib measures it


class Rule(NamedTuple):
    default: int | str  # FreeCell's, and what a stored job or a record means that lacks the rule
    values: range | Mapping[Any, str]  # a count's; or each choice, with the sentence that describes it
    flag: str
    label: str  # of its control on the page
    help: str
    word: str = ""  # that a count may be instead
    spellings: Mapping[str, int] = {}  # of some numbers

    @property
    def choices(self) -> list[Any]:
        return [*self.values, *filter(None, [self.word])]

    def checked(self, name: str, value: object) -> int | str:
        if isinstance(self.default, bool):
            return switch(name, value, RulesError)
        if self.word and isinstance(value, str):
            if (text := value.strip().lower()) == self.word:
                return text
            value = int(text) if text.isdecimal() and len(text) < 9 else self.spellings.get(text, value)
        if isinstance(self.values, range):
            if (number := whole_number(value)) is None or number not in self.values:
                bounds = f"{self.values[0]} to {self.values[-1]}"
                if self.word:
                    raise RulesError(argument(name) + f" is {bounds} or {self.word}, not {shown(value)}")
                raise RulesError(f"fcq plays with {bounds} {name}, not {shown(value)}")
            return number
        value = "any" if value == "all" and "any" in self.values else value  # as fc-solve's manual spells it
        check_name(f"{name.replace('_', ' ')} rule", value, self.values)
        return str(value)


def _rule(default: int | str, values: range | Mapping[Any, str], **details: Any) -> Any:
    return field(default=default, metadata={"rule": Rule(default, values, **details)})


def _switch(sentence: str, *, flag: str, label: str) -> Any:
    return _rule(False, {False: "", True: sentence}, flag=flag, label=label, help=sentence)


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
    decks: int = _rule(1, range(1, MAX_DECKS + 1), flag="--decks-num", label="Decks", help="Decks, 1 or 2.")
    columns: int = _rule(
        8,
        range(1, MAX_COLUMNS + 1),
        flag="--stacks-num",
        label="Columns",
        help=f"Columns, 1 to {MAX_COLUMNS}.",
    )
    cells: int = _rule(
        4, range(MAX_CELLS + 1), flag="--freecells-num", label="Cells", help=f"Cells, 0 to {MAX_CELLS}."
    )
    built_by: str = _rule(
        "alternate_color",
        {
            "alternate_color": "Build down in alternate colours.",
            "suit": "Build down in suit.",
            "rank": "Build down in any suit.",
        },
        flag="--sequences-are-built-by",
        label="Built by",
        help="What may lie on a card.",
    )
    sequence_move: str = _rule(
        "limited",
        {
            "limited": "A run moves only if there is room to move it card by card.",
            "unlimited": "A run of any length moves as one.",
        },
        flag="--sequence-move",
        label="Runs",
        help="Whether moving a run needs empty cells and columns.",
    )
    empty_filled_by: str = _rule(
        "any",
        {
            "any": "Any card may fill an empty column.",
            "kings": "Only a king may fill an empty column.",
            "none": "Nothing may fill an empty column.",
        },
        flag="--empty-stacks-filled-by",
        label="An empty column takes",
        help="What may fill an empty column.",
    )
    take_back: bool = _switch(
        "A foundation's top card may come back into play.",
        flag="--take-back",
        label="Cards may come back from the foundations",
    )
    base_rank: int | str = _rule(
        ACE,
        range(ACE, KING + 1),
        flag="--base-rank",
        label="Base rank",
        help="The rank that starts the foundations: A, 2 to 10, J, Q, K, or dealt for the first card's.",
        word=DEALT,
        spellings={"a": ACE, "t": 10, "j": 11, "q": 12, "k": KING},
    )
    laps: bool = _switch(
        "A suit goes home twice over, from its first card to its last and then again.",
        flag="--laps",
        label="Each suit goes home in two laps",
    )
    reserve: bool = _switch(
        "The cells are a reserve, which gives cards and takes none.",
        flag="--reserve",
        label="The cells are a reserve",
    )
    up_or_down: bool = _switch(
        "Cards may also be built up, and move one at a time.", flag="--up-or-down", label="Build up or down"
    )
    redeals: int | str = _rule(
        0,
        range(MAX_REDEALS + 1),
        flag="--redeals",
        label="Redeals",
        help="How many redeals are left, or unlimited.",
        word=UNLIMITED,
    )

    def __init__(self, *, game: str = "freecell", **changes: Any) -> None:
        check_name("game", game, GAME_NAMES)
        for name in changes:
            check_name("rule", name, RULES)
        object.__setattr__(self, "game", ALIASES.get(game, game))
        own = GAMES[self.game].rules
        for name, rule in RULES.items():
            given = changes.get(name)
            object.__setattr__(
                self, name, own.get(name, rule.default) if given is None else rule.checked(name, given)
            )
        if self.is_simon and self.built_by == "alternate_color":
            raise RulesError(f"{self.game} cannot be built by alternate_color: no suit could be put together")
        if self.is_simon and self.take_back:
            raise RulesError(argument("take_back") + f" is not for {self.game}, whose suits go home whole")
        if self.special_rules or self.base_rank == DEALT:
            self._check_mix()

    def _check_mix(self) -> None:
        dealt, unlimited = argument("base_rank", DEALT), argument("sequence_move", UNLIMITED)
        if self.is_simon:
            named = argument(self.special_rules[0]) if self.special_rules else dealt
            raise RulesError(named + f" is not for {self.game}")
        if self.base_rank == DEALT and self.take_back:
            raise RulesError(dealt + " does not combine with " + argument("take_back") + "; name the rank")
        if self.laps and self.decks == 1:
            raise RulesError(argument("laps") + " needs two decks")
        if self.up_or_down and self.sequence_move == UNLIMITED:
            raise RulesError(argument("up_or_down") + " has no runs, and so no " + unlimited)
        if self.redeals and (self.decks > 1 or self.columns < LEAST_REDEALT):
            room = f"one deck and {LEAST_REDEALT} columns or more, to deal {PACKET} cards to each"
            raise RulesError(argument("redeals") + f" needs {room}; or give " + argument("redeals", 0))

    @classmethod
    def of(cls, game: str = "freecell", **changes: Any) -> "Rules":
        """The rules of a game or its alias, with any changes that are not None."""
        return cls(game=game, **changes)

    @property
    def family(self) -> Family:
        return GAMES[self.game].family

    @property
    def deal(self) -> Deal:
        return GAMES[self.game].deal

    @property
    def is_simon(self) -> bool:
        return self.family is SIMON_FAMILY

    @property
    def caveat(self) -> str | None:
        """What goes beside each verdict, since players know this game by other rules."""
        return "without redeals" if "redeals" in GAMES[self.game].rules and not self.redeals else None

    @property
    def special_rules(self) -> list[str]:
        """Those in force that change how cards move, for which `kernel/piles/` has a search of its own."""
        return [name for name in ("redeals", "up_or_down", "laps", "reserve") if getattr(self, name)]

    @property
    def bases(self) -> Sequence[int]:
        """The ranks that a board's foundations may start with."""
        return [self.base_rank] if isinstance(self.base_rank, int) else range(ACE, KING + 1)

    def changes(self) -> dict[str, int | str]:
        """The rules that are not the game's own."""
        usual = Rules(game=self.game)
        return {name: value for name, value in self.to_json().items() if value != getattr(usual, name)}

    def one_way(self) -> "Rules":
        """The same game, in which no card comes back from the foundations."""
        return replace(self, take_back=False) if self.take_back else self

    def after_redeal(self) -> "Rules":
        return replace(self, redeals=self.redeals - 1) if isinstance(self.redeals, int) else self

    def builds(self, card: Card, onto: Card, base: int = ACE) -> bool:
        """Whether `card` may lie on `onto`."""
        step = onto.height(base) - card.height(base)
        if step != 1 and not (step == -1 and self.up_or_down):
            return False
        if self.built_by == "suit":
            return card.suit == onto.suit
        return self.built_by == "rank" or card.is_red != onto.is_red

    def fills_empty_column(self, card: Card, base: int = ACE) -> bool:
        return self.empty_filled_by == "any" or (
            self.empty_filled_by == "kings" and card.height(base) == KING
        )

    def changes_to_tell(self) -> dict[str, int | str]:
        """The changes that the caveat does not cover."""
        return {name: value for name, value in self.changes().items() if name != "redeals" or not self.caveat}

    def in_brief(self) -> str:
        """The game, and the rules that are not its own, such as `freecell, 2 cells`."""
        changes = (
            f"{value} {name.removesuffix('s' * (value == 1))}"
            if name.endswith("s") and type(value) is int
            else rule_in_brief(name, value) or f"no {rule_in_brief(name, True)}"
            for name, value in self.changes_to_tell().items()
        )
        return ", ".join([self.game, *changes, *filter(None, [self.caveat])])

    def in_record(self) -> dict[str, Any]:
        """The fields by which any answer in JSON names its game."""
        return {"game": self.game, "rules": self.to_json()} | ({"note": self.caveat} if self.caveat else {})

    def to_json(self) -> dict[str, int | str]:
        """The `rules` of a record. `Rules.of(game, **fields)` reads them back."""
        return {name: value for name, value in vars(self).items() if name != "game"}


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Rules) if each.metadata}
FIRST_RULES = tuple(RULES)[:6]  # which every record has


def rule_in_brief(name: str, value: object) -> str:
    """Such as `built by suit`. A rule that is on or off is named only if it is on."""
    words = name.replace("_", " ")
    return words * value if isinstance(value, bool) else f"{words} {value}"


def check_same(one: Rules, other: Rules) -> None:
    """For boards that must have one set of rules. Raises RulesError, which names one that differs."""
    for name in ("game", *RULES) if one != other else ():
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
            check_name("rule", name, ("game", *RULES))
            if not isinstance(value, int | float | str | None):
                raise RulesError(f"the rule {name} cannot be {shown(value)}")
        return cls(tuple((name, value) for name, value in named.items() if value is not None))

    @classmethod
    def chosen(cls, **named: Any) -> "NamedRules":
        """A caller's own, which are checked at once, since a slip in them is no fault of a file's."""
        chosen = cls.of(**named)
        chosen.over(UNNAMED)
        return chosen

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
