"""Options that commands share. Each decorator hands the command one object in place of its flags."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import signature
from itertools import product
from typing import Any

import click

from fcq.cli.inputs.selection import Selection
from fcq.cli.options.counts import Counts
from fcq.cli.sizes import format_size, parse_size
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import (
    BUILT_BY,
    EMPTY_FILLED_BY,
    FREECELL,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    SEQUENCE_MOVE,
    UNNAMED,
    NamedRules,
)
from fcq.solver.model.settings import DEFAULT_MEMORY, Limits, Settings
from fcq.solver.text import LAYOUTS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(readable=False, allow_dash=True)  # `inputs` says why a file cannot be read


def bundle(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """A decorator that adds `options`, and passes `build(their values)` to the command as `name`."""
    parameters = list(signature(build).parameters)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundled(*args: Any, **values: Any) -> Any:
            built = build(**{parameter: values.pop(parameter) for parameter in parameters})
            return command(*args, **values, **{name: built})

        return _with_options(bundled, options)

    return decorate


def _with_options(command: Command, options: tuple[Decorator, ...]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def _rules(
    game: str | None,
    freecells_num: int | None,
    stacks_num: int | None,
    decks_num: int | None,
    sequences_are_built_by: str | None,
    sequence_move: str | None,
    empty_stacks_filled_by: str | None,
    take_back: bool | None,
) -> NamedRules:
    chosen = NamedRules.of(
        game=game,
        cells=freecells_num,
        columns=stacks_num,
        decks=decks_num,
        built_by=sequences_are_built_by,
        sequence_move=sequence_move,
        empty_filled_by=empty_stacks_filled_by,
        take_back=take_back,
    )
    chosen.over(UNNAMED)  # a slip in a flag is no fault of a file's
    return chosen


def _limits(max_states: int | None, max_seconds: float | None, max_memory: str) -> Limits:
    return Limits(max_states=max_states, max_seconds=max_seconds, max_memory=parse_size(max_memory))


def _completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, typed: [word for word in words if word.startswith(typed)]


def _word_option(flag: str, words: tuple[str, ...], help: str) -> Decorator:
    # Not click.Choice, because Rules suggests a name that is near.
    return click.option(flag, metavar=f"[{'|'.join(words)}]", shell_complete=_completing(words), help=help)


# Passes `layout`.
layout_option = click.option(
    "--layout",
    type=click.Choice(LAYOUTS),
    help="What a board file's lines are, where that could be either.",
)

# Passes `numbering`.
numbering_option = click.option(
    "--numbering",
    type=click.Choice(list(NUMBERINGS)),
    help=f"Whose deal numbers are meant.  [default: a list's own, or {DEFAULT_NUMBERING}]",
)


def _rule_flags(counts: click.ParamType[Any], metavar: str) -> tuple[Decorator, ...]:
    return (
        click.option(
            "--game",
            "-g",
            metavar="NAME",
            shell_complete=_completing(GAMES),
            help=f"See `fcq games`.  [default: a file's own, or {FREECELL.game}]",
        ),
        click.option("--freecells-num", type=counts, metavar=metavar, help=f"Cells, 0 to {MAX_CELLS}."),
        click.option("--stacks-num", type=counts, metavar=metavar, help=f"Columns, 1 to {MAX_COLUMNS}."),
        click.option("--decks-num", type=counts, metavar=metavar, help="Decks, 1 or 2."),
        _word_option("--sequences-are-built-by", BUILT_BY, "What may lie on a card."),
        _word_option("--sequence-move", SEQUENCE_MOVE, "Whether moving a run needs empty cells and columns."),
        _word_option("--empty-stacks-filled-by", EMPTY_FILLED_BY, "What may fill an empty column."),
        click.option(
            "--take-back/--no-take-back",
            default=None,
            help="A foundation's top card may come back into play.",
        ),
    )


# Passes `chosen`.
rules_options = bundle("chosen", _rules, *_rule_flags(click.INT, "N"))

# Passes `limits`.
limits_options = bundle(
    "limits",
    _limits,
    click.option("--max-states", type=int, metavar="N", help="Give up on a board after storing N positions."),
    click.option("--max-seconds", type=float, metavar="S", help="Give up on a board after S seconds."),
    click.option(
        "--max-memory",
        metavar="SIZE",
        default=format_size(DEFAULT_MEMORY),
        show_default=True,
        help="Give up on a board that needs more memory.",
    ),
)


def _settings(
    limits: Limits,
    short: bool,
    optimal: bool,
    fewest_cells: bool,
    single_card: bool,
    grade: bool,
    certify: bool,
    certify_seconds: float,
    certify_memory: str,
) -> Settings:
    return Settings(
        limits=limits,
        goal="optimal" if optimal else "short" if short else "any",
        fewest_cells=fewest_cells,
        single_card=single_card,
        grade=grade,
        certify=certify,
        certify_seconds=certify_seconds,
        certify_memory=parse_size(certify_memory),
    )


def checker_limit_options(prefix: str) -> Decorator:
    """Passes `PREFIX_seconds` and `PREFIX_memory`."""
    seconds = click.option(
        f"--{prefix}-seconds",
        type=float,
        metavar="S",
        default=Settings.certify_seconds,
        show_default=True,
        help="Give up checking a loss after S seconds.",
    )
    memory = click.option(
        f"--{prefix}-memory",
        metavar="SIZE",
        default=format_size(Settings.certify_memory),
        show_default=True,
        help="Give up checking a loss that needs more memory.",
    )
    return lambda command: seconds(memory(command))


# Passes `auto_play`.
auto_play_option = click.option(
    "--auto-play", is_flag=True, help="Leave out the moves that Microsoft's FreeCell makes by itself."
)

# Passes `short`.
short_option = click.option("--short", is_flag=True, help="Spend a moment on making each solution short.")


# Passes `settings`: the limits, and what is asked of a solution. `open_inputs` adds the rules and numbering.
settings_options = bundle(
    "settings",
    _settings,
    limits_options,
    short_option,
    click.option(
        "--optimal", is_flag=True, help="Find a shortest solution, and prove it if the limits allow."
    ),
    click.option(
        "--fewest-cells", is_flag=True, help=f"Win with as few cells as can be, from 0 to {MAX_CELLS}."
    ),
    click.option("--single-card", is_flag=True, help="Spell run moves out card by card."),
    click.option("--grade", is_flag=True, help="Say how hard each winnable board is for a player."),
    click.option("--certify", is_flag=True, help="Confirm each loss with the independent checker."),
    checker_limit_options("certify"),
)


def _mixes_options(*rule_flags: Decorator) -> Decorator:
    """Passes `mixes`, the rules for each mix of the numbers given."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_mixes(*args: Any, **values: Any) -> Any:
            flags = [values.pop(name) for name in signature(_rules).parameters]
            lists = [given if isinstance(given, tuple) else (given,) for given in flags]
            mixes = [_rules(*mix) for mix in product(*lists)]  # it stops at the first that is out of range
            return command(*args, **values, mixes=mixes)

        return _with_options(with_mixes, rule_flags)

    return decorate


def _input_options(counts: click.ParamType[Any], metavar: str) -> Decorator:
    return bundle(
        "selection",
        Selection,
        click.argument("paths", metavar="[BOARD]...", nargs=-1, type=FILE),
        click.option(
            "--deals",
            "--deal",
            metavar="SPEC",
            multiple=True,
            help="Numbered deals: 24, 1-32000, 1-100,617, or @FILE for a list.",
        ),
        layout_option,
        click.option("--skip-invalid", is_flag=True, help="Go on without the boards that cannot be read."),
        numbering_option,
        _mixes_options(*_rule_flags(counts, metavar)),
    )


# Passes `selection`, for `selection.open_inputs`: the boards and deals, with their numbering and rules.
input_options = _input_options(click.INT, "N")
# The same, but the numeric rule flags take lists.
study_options = _input_options(Counts(), "N[,N-N]")
