"""Options that commands share. Each decorator hands the command one object in place of its flags."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from inspect import signature
from itertools import product
from typing import Any

import click

from fcq.cli.flags import flag, format_size, parse_size
from fcq.cli.inputs.selection import Selection, load_rules
from fcq.solver.model.games import GAMES
from fcq.solver.model.ranges import DEFAULT_NUMBERING, NUMBERINGS
from fcq.solver.model.rules import FREECELL, RULES, NamedRules, Rule
from fcq.solver.model.settings import DEFAULT_MEMORY, OPTIONS, Limits, Settings
from fcq.solver.model.shards import Shard
from fcq.solver.text import LAYOUTS

_ITEM = re.compile(r"\s*([-+]?[0-9]{1,3})\s*(?:(?:-|\.\.)\s*([0-9]{1,3})\s*)?")


class Counts(click.ParamType[tuple[int, ...]]):
    """They come sorted, each once."""

    name = "numbers"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, ...]:
        counts: set[int] = set()
        for item in value.split(","):
            match = _ITEM.fullmatch(item)
            if not match or not (listed := range(int(match[1]), int(match[2] or match[1]) + 1)):
                self.fail(
                    f"{item[:40]!r} is not a number or a rising range; write it like 4, 0-4 or 6,8",
                    param,
                    ctx,
                )
            counts.update(listed)
        return tuple(sorted(counts))


Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(readable=False, allow_dash=True)  # `inputs` says why a file cannot be read


def bundle(
    name: str, build: Callable[..., object], *options: Decorator, also: Iterable[str] = ()
) -> Decorator:
    """A decorator that adds `options`, and passes `build(their values)` to the command as `name`.

    `also` names the values that `build` takes as further keywords.
    """
    named = signature(build).parameters.values()
    parameters = [*(each.name for each in named if each.kind != each.VAR_KEYWORD), *also]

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


def _limits(max_states: int | None, max_seconds: float | None, max_memory: str) -> Limits:
    return Limits(max_states=max_states, max_seconds=max_seconds, max_memory=parse_size(max_memory))


def _completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, typed: [word for word in words if word.startswith(typed)]


# Passes `layout`.
layout_option = click.option(
    "--layout", type=click.Choice(LAYOUTS), help="What a board file's lines are, where that could be either."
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
        click.option(
            "--rules",
            "rules_file",
            metavar="FILE",
            type=FILE,
            help="JSON with `game` and `rules`, or Solvitaire's rules. The other flags override it.",
        ),
        *(_rule_flag(name, rule, counts, metavar) for name, rule in RULES.items()),
    )


def _rule_flag(name: str, rule: Rule, counts: click.ParamType[Any], metavar: str) -> Decorator:
    if isinstance(rule.default, bool):
        return click.option(f"{rule.flag}/--no{rule.flag[1:]}", name, default=None, help=rule.help)
    if rule.word:
        return click.option(rule.flag, name, metavar=f"N|{rule.word}", help=rule.help)
    if isinstance(rule.values, range):
        return click.option(rule.flag, name, type=counts, metavar=metavar, help=rule.help)
    words = f"[{'|'.join(rule.values)}]"  # not click.Choice, because Rules suggests a name that is near
    return click.option(
        rule.flag, name, metavar=words, shell_complete=_completing(rule.values), help=rule.help
    )


def _chosen(rules_file: str | None, **flags: object) -> NamedRules:
    return _mixes(rules_file, **flags)[0]


def _mixes(rules_file: str | None, **flags: object) -> list[NamedRules]:
    """The rules for each mix of the numbers given, with the cells varying slowest."""
    names = sorted(flags, key=lambda name: (name != "cells", name != "columns"))
    lists = [given if isinstance(given := flags[name], tuple) else (given,) for name in names]
    mixes = [dict(zip(names, mix, strict=True)) for mix in product(*lists)]
    if rules_file is None:
        return [NamedRules.chosen(**mix) for mix in mixes]
    stated = load_rules(rules_file)
    return [NamedRules.all_of(NamedRules.of(**mix).over(stated)) for mix in mixes]


# Passes `chosen`.
rules_options = bundle("chosen", _chosen, *_rule_flags(click.INT, "N"), also=("game", *RULES))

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
        help="Give up on a board that needs more memory.",
    ),
)


def _settings(limits: Limits, certify_seconds: float, certify_memory: str, **options: bool) -> Settings:
    memory = parse_size(certify_memory)
    return Settings.of(limits=limits, certify_seconds=certify_seconds, certify_memory=memory, **options)


def solving_option(name: str) -> Decorator:
    return click.option(flag(name), is_flag=True, help=OPTIONS[name].help)


def checker_limit_options(prefix: str) -> Decorator:
    """Passes `PREFIX_seconds` and `PREFIX_memory`."""
    seconds = click.option(
        f"--{prefix}-seconds",
        type=float,
        metavar="S",
        default=Settings.certify_seconds,
        help="Give up checking a loss after S seconds.",
    )
    memory = click.option(
        f"--{prefix}-memory",
        metavar="SIZE",
        default=format_size(Settings.certify_memory),
        help="Give up checking a loss that needs more memory.",
    )
    return lambda command: seconds(memory(command))


# Passes `shard`.
shard_option = click.option(
    "--shard",
    metavar="K/N",
    callback=lambda _context, _option, text: None if text is None else Shard.parse(text),
    help="Only the Kth of N parts of the boards, from 1. The parts cost about the same.",
)

concurrency_option = click.option(
    "--concurrency",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes to use.  [default: one for each core]",
)

# Passes `auto_play`.
auto_play_option = click.option(
    "--auto-play", is_flag=True, help="Leave out the moves that Microsoft's FreeCell makes by itself."
)

# Passes `settings`: the limits, and what is asked of a solution. `open_inputs` adds the rules and numbering.
settings_options = bundle(
    "settings",
    _settings,
    limits_options,
    *map(solving_option, OPTIONS),
    checker_limit_options("certify"),
    also=OPTIONS,
)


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
        bundle("mixes", _mixes, *_rule_flags(counts, metavar), also=("game", *RULES)),
    )


# Passes `selection`, for `selection.open_inputs`: the boards and deals, with their numbering and rules.
input_options = _input_options(click.INT, "N")
# The same, but the numeric rule flags take lists.
study_options = _input_options(Counts(), "N[,N-N]")
