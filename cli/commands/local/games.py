"""`fcq games`: the games and their rules."""

import click

from fcq.cli.reports.phrases.rules import describe_rules
from fcq.cli.terminal.writing import write
from fcq.solver.model.games import ALIASES, GAMES
from fcq.solver.model.rules import Rules


@click.command("games")
def command() -> None:
    """List the games, with their other names and their rules.

    \b
    Example:
      fcq games
      fcq solve --game seahaven --deals 1
    """
    entries = []
    for game in GAMES:
        aliases = "".join(f" (or {alias})" for alias, name in ALIASES.items() if name == game)
        rules = click.wrap_text(
            describe_rules(Rules.of(game)), initial_indent="    ", subsequent_indent="    "
        )
        entries.append(f"{game}{aliases}\n{rules}\n")
    write("\n".join(entries))
