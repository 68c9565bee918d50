"""`fcq fc-solve`: stand in for Freecell Solver's program."""

import sys

import click


class Unparsed(click.Command):
    """Leaves the arguments alone: fc-solve's flags have one dash, and their order matters."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.params["arguments"] = args
        return []


@click.command("fc-solve", cls=Unparsed)
def fc_solve_command(arguments: list[str]) -> None:
    """Take fc-solve's flags, and answer as it does."""
    from fcq.cli.fc_solve.program import run  # `fcq --help` needs only the line above

    sys.exit(run(arguments))
