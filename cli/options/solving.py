"""Options that commands share. Each decorator hands the command one object in place of its flags."""

import re
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import click

from fcq.cli.inputs.selection import Selection
from fcq.cli.sizes import format_size, parse_size
from fcq.cli.terminal.writing import note
from fcq.solver.model.numberings import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import (
    BUILT_BY,
    EMPTY_FILLED_BY,
    FREECELL,
    MAX_CELLS,
    MAX_COLUMNS,
    SEQUENCE_MOVE,
    Rules,
)
from fcq.solver.model.settings import DEFAULT_MEMORY, Limits, Settings
from fcq.solver.text.boards import LAYOUTS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(readable=False, allow_dash=True)  # `inputs` says why a file cannot be read
# Such as 11,982 and 1-32,500, but not the likes of 1-100,617.
_THOUSANDS = re.compile(r"#?(?:[1-9][0-9]{0,2}|[0-9]+-#?[1-9][0-9]?)(?:,[1-9][0-9]{2})+")


def note_thousands(_context: click.Context, _parameter: click.Parameter, value: Any) -> Any:
    """A callback for lists of deals. One that looks like a number with its thousands marked gets a note."""
    for spec in [value] if isinstance(value, str) else value:
        if len(spec) < 40 and _THOUSANDS.fullmatch(spec):
            items, number = spec.replace(",", " and "), spec.replace(",", "")
            note(f"Note: commas separate deals, so {spec} is {items}; if you meant {number}, write that.")
    return value


def bundle(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """A decorator that adds `options`, and passes `build(their values)` to the command as `name`."""
    parameters = list(signature(build).parameters)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundled(*args: Any, **values: Any) -> Any:
            built = build(**{parameter: values.pop(parameter) for parameter in parameters})
            return command(*args, **values, **{name: built})

        decorated: Command = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _rules(
    game: str,
    freecells_num: int | None,
    stacks_num: int | None,
    decks_num: int | None,
    sequences_are_built_by: str | None,
    sequence_move: str | None,
    empty_stacks_filled_by: str | None,
) -> Rules:
    return Rules.of(
        game,
        cells=freecells_num,
        columns=stacks_num,
        decks=decks_num,
        built_by=sequences_are_built_by,
        sequence_move=sequence_move,
        empty_filled_by=empty_stacks_filled_by,
    )


def _limits(max_states: int | None, max_seconds: float | None, max_memory: str) -> Limits:
    return Limits(max_states=max_states, max_seconds=max_seconds, max_memory=parse_size(max_memory))


def _one_of(words: tuple[str, ...]) -> str:
    return f"[{'|'.join(words)}]"  # not click.Choice, because Rules suggests a name that is near


# Passes `layout`.
layout_option = click.option(
    "--layout",
    type=click.Choice(LAYOUTS),
    help="What a board file's lines are, where that could be either.",
)

# Passes `selection`, for `selection.open_inputs`.
input_options = bundle(
    "selection",
    Selection,
    click.argument("paths", metavar="[BOARD]...", nargs=-1, type=FILE),
    click.option(
        "--deals",
        metavar="SPEC",
        multiple=True,
        callback=note_thousands,
        help="Numbered deals: 24, 1-32000 or 1-100,617.",
    ),
    layout_option,
    click.option("--skip-invalid", is_flag=True, help="Go on without the files that are not boards."),
)

# Passes `numbering`.
numbering_option = click.option(
    "--numbering",
    type=click.Choice(list(NUMBERINGS)),
    default=DEFAULT_NUMBERING,
    show_default=True,
    help="Whose deal numbers are meant.",
)

# Passes `rules`.
rules_options = bundle(
    "rules",
    _rules,
    click.option(
        "--game", "-g", metavar="NAME", default=FREECELL.game, show_default=True, help="See `fcq games`."
    ),
    click.option("--freecells-num", type=int, metavar="N", help=f"Cells, 0 to {MAX_CELLS}."),
    click.option("--stacks-num", type=int, metavar="N", help=f"Columns, 1 to {MAX_COLUMNS}."),
    click.option("--decks-num", type=int, metavar="N", help="Decks, 1 or 2."),
    click.option("--sequences-are-built-by", metavar=_one_of(BUILT_BY), help="What may lie on a card."),
    click.option(
        "--sequence-move",
        metavar=_one_of(SEQUENCE_MOVE),
        help="Whether moving a run needs empty cells and columns.",
    ),
    click.option(
        "--empty-stacks-filled-by", metavar=_one_of(EMPTY_FILLED_BY), help="What may fill an empty column."
    ),
)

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
    numbering: str,
    rules: Rules,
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
        numbering=numbering,
        rules=rules,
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


# Passes `short`.
short_option = click.option("--short", is_flag=True, help="Spend a moment on making each solution short.")

# Passes `settings`, made of --numbering, the rules, the limits and what is asked of a solution.
settings_options = bundle(
    "settings",
    _settings,
    numbering_option,
    rules_options,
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
