"""fc-solve's command line. Flags take effect from left to right, so a game undoes the rules before it."""

import shlex
from collections import deque
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fcq.cli.fc_solve import pysolfc
from fcq.cli.fc_solve.printing import Style
from fcq.cli.inputs.files import STDIN
from fcq.solver.model.errors import InputError
from fcq.solver.model.games import ALIASES, FC_SOLVES_GAMES
from fcq.solver.model.rules import Rules, suggestion
from fcq.solver.text.words import decode

WITHOUT_VALUE = frozenset(
    """
    -nst --next-soft-thread -nht --next-hard-thread -ni --next-instance -nf --next-flare
    --reparent-states --calc-real-depth -c --canonized-order-output
    """.split()  # noqa: SIM905
)
WITH_VALUE = frozenset(
    """
    -md --max-depth -tmss --trim-max-stored-states -to --tests-order -dto --depth-tests-order
    -dto2 --depth-tests-order2 -me --method -asw --a-star-weight --a-star-weights -seed -sp --set-pruning
    -opt-to --optimization-tests-order --patsolve-x-param --patsolve-y-param -step --soft-thread-step
    --st-name --prelude --scans-synergy --flare-name --flares-plan --flares-choice
    -fif --flares-iters-factor --cache-limit
    """.split()  # noqa: SIM905
)
_LONG_PRESETS = """
    abra-kadabra amateur-star blue-yonder children-playing-ball conspiracy-theory cookie-monster cool-jives
    crooked-nose enlightened-ostrich fools-gold foss-nessy good-intentions gooey-unknown-thing hello-world
    john-galt-line looking-glass maliciously-obscure micro-finance micro-finance-improved one-big-family
    qualified-seed qualified-seed-improved rin-tin-tin sand-stone sentient-pearls slick-rock tea-for-two
    the-iglu-cabal the-last-mohican three-eighty toons-for-twenty-somethings video-editing yellow-brick-road
    """.split()  # noqa: SIM905

# Each preset also goes by its initials.
PRESETS = frozenset(
    [*_LONG_PRESETS, *("".join(word[0] for word in name.split("-")) for name in _LONG_PRESETS)]
)
SIMON_PRESETS = ("the-last-mohican", "tlm")  # these choose the game too
GAME_NAMES = (*FC_SOLVES_GAMES, *ALIASES)
MOST_FILES = 100  # of flags; one that names itself would never end
MOST_FILE_BYTES = 1 << 20


HELP_FLAGS = (
    *("-h", "--help", "--help-configs", "--help-options", "--help-problems", "--help-real-help"),
    *("--help-short-sol", "--help-summary"),
)
_SHORT = {
    "-p": "--parseable-output",
    "-t": "--display-10-as-t",
    "-m": "--display-moves",
    "-sam": "--display-states-and-moves",
    "-sn": "--standard-notation",
    "-snx": "--standard-notation-extended",
    "-sel": "--show-exceeded-limits",
    "-hoi": "--hint-on-intractable",
    "-pi": "--display-parent-iter",
    "-i": "--iter-output",
    "-s": "--state-output",
    "-o": "--output",
    "-g": "--game",
    "--preset": "--game",
    "-mi": "--max-iters",
    "-mss": "--max-stored-states",
    "-opt": "--optimize-solution",
    "-l": "--load-config",
}
_STYLES: dict[str, dict[str, Any]] = {
    "--parseable-output": {"parseable": True},
    "--display-10-as-t": {"ten_as_t": True},
    "--display-moves": {"moves": True, "states": False},
    "--display-states-and-moves": {"moves": True, "states": True},
    "--standard-notation": {"notation": "standard"},
    "--standard-notation-extended": {"notation": "extended"},
    "--show-exceeded-limits": {"show_limits": True},
    "--hint-on-intractable": {"hint": True},
    "--display-parent-iter": {"parent_in_progress": True},
    "--iter-output": {"progress": True},
    "--state-output": {"progress": True, "state_in_progress": True},
}
_COUNTS = {"--freecells-num": "cells", "--stacks-num": "columns", "--decks-num": "decks"}
_WORDS = {
    "--sequences-are-built-by": "built_by",
    "--sequence-move": "sequence_move",
    "--empty-stacks-filled-by": "empty_filled_by",
}
_WITH_VALUE = {
    *("--output", "--game", "--max-iters", "--max-stored-states", "--iter-output-step", "--load-config"),
    *("--read-from-file", *_COUNTS, *_WORDS, *WITH_VALUE),
}


@dataclass
class Request:
    """What a command line asks for. `question` is --help or --version, which outranks the rest."""

    question: str | None = None
    board: str = STDIN
    ignored: list[str] = field(default_factory=list)
    output: str | None = None
    style: Style = field(default_factory=Style)
    progress_step: int = 1
    game: str = Rules.game
    rule_changes: dict[str, int | str] = field(default_factory=dict)
    limits: dict[str, int] = field(default_factory=dict)
    shorten: bool = False
    is_from_pysolfc: bool = False

    @property
    def rules(self) -> Rules:
        rules = Rules.of(self.game, redeals=0, **self.rule_changes)
        is_unlimited = self.is_from_pysolfc and rules in pysolfc.WITH_UNLIMITED_RUNS
        return replace(rules, sequence_move="unlimited") if is_unlimited else rules

    @property
    def moves_single_cards(self) -> bool:
        return self.is_from_pysolfc and self.rules in pysolfc.WITHOUT_RUNS

    @property
    def max_states(self) -> int | None:
        return min(self.limits.values(), default=None)


def parse(arguments: list[str]) -> Request:
    """Raises InputError, in fc-solve's words where it has any."""
    request, rest, files = Request(is_from_pysolfc=pysolfc.is_the_caller(arguments)), deque(arguments), 0
    while rest:
        given = rest.popleft()
        flag = _SHORT.get(given, given)
        if flag == STDIN or not flag.startswith("-"):
            request.board, request.ignored = flag, list(rest)
            break
        if flag in (*HELP_FLAGS, "--version"):
            return Request(question=flag)
        if flag in _WITH_VALUE and not rest:
            raise InputError(
                f'The command line parameter "{given}" requires an argument and was not supplied with one.'
            )
        if flag == "--reset":
            request = Request()
        elif flag == "--read-from-file":
            if (files := files + 1) > MOST_FILES:
                raise InputError(f"More than {MOST_FILES} files of flags; does one name itself?")
            rest.extendleft(reversed(_flags_in_file(rest.popleft())))
        elif flag in _WITH_VALUE:
            _set(request, flag, rest.popleft())
        elif flag in _STYLES:
            request.style = request.style._replace(**_STYLES[flag])
        elif flag == "--optimize-solution":
            request.shorten = True
        elif flag not in WITHOUT_VALUE:
            raise InputError(f'Unknown option "{given}". Type "fc-solve --help" for usage information.')
    return request


def _set(request: Request, flag: str, value: str) -> None:
    if flag == "--output":
        request.output = value
    elif flag == "--game":
        _choose_game(request, value)
    elif flag == "--load-config":
        if value not in PRESETS:
            raise InputError(f'Unable to load the "{value}" configuration!')
        if value in SIMON_PRESETS:
            _choose_game(request, "simple_simon")
    elif flag in _COUNTS:
        request.rule_changes[_COUNTS[flag]] = _number(flag, value)
    elif flag in _WORDS:
        request.rule_changes[_WORDS[flag]] = value
    elif flag == "--iter-output-step":
        request.progress_step = max(_number(flag, value), 1)
    elif flag in ("--max-iters", "--max-stored-states"):
        most = _number(flag, value)
        request.limits[flag] = max(most, 1)
        if most < 0 or (most == 0 and flag == "--max-iters"):
            del request.limits[flag]


def _choose_game(request: Request, name: str) -> None:
    if name not in GAME_NAMES:
        raise InputError(f'Unknown game "{name}"! {suggestion(name, GAME_NAMES).capitalize()}')
    request.game, request.rule_changes = Rules.of(name).game, {}


def _number(flag: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise InputError(f'{flag} needs a whole number, not "{value}".') from None


def _flags_in_file(value: str) -> list[str]:
    """`value` is a file's name, perhaps after a number of words to skip and a comma."""
    skip, comma, name = value.partition(",")
    if not (comma and skip.isdecimal()):
        skip, name = "0", value
    try:
        with Path(name).open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
        if len(data) > MOST_FILE_BYTES:
            raise ValueError("too big for a file of flags")
        text = "\n".join(decode(data).splitlines()).replace("\\\n", " ")
        return shlex.split(text, comments=True)[int(skip) :]
    except OSError:
        raise InputError(f'Could not open file "{name}"!') from None
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
