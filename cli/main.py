"""The `fcq` program: finds the command, and turns what goes wrong into a line and an exit status."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from fcq.cli import exits
from fcq.cli.flags import with_flags
from fcq.cli.terminal.interruption import Terminated
from fcq.cli.terminal.writing import note, printable
from fcq.solver.model.errors import InputError
from fcq.solver.version import VERSION

DROP_IN = "fc-solve"
# Under each heading of the help, the modules of `commands/` and the commands in each.
GROUPS = {
    "Playing": {
        "solve": "solve",
        "hint": "hint",
        "verify": "verify",
        "pick": "pick",
        "deal": "deal find-deal games",
        "serve": "serve",
        "fc_solve": DROP_IN,
    },
    "Sweeping": {
        "submit": "submit",
        "results": "results status",
        "studies": "table compare",
        "certify": "certify",
        "steering": "pause resume cancel retry delete",
        "transfer": "export import merge",
    },
    "Running a fleet": {"fleet": "worker drain health metrics stop"},
}
MODULE_OF = {
    name: module for group in GROUPS.values() for module, names in group.items() for name in names.split()
}


class Commands(click.Group):
    """Imports only the command that is run, so that `solve` never waits for Celery."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        gc.set_threshold(20_000)  # imports and batches of outcomes make many objects, and next to no garbage
        atexit.register(gc.freeze)  # collecting garbage on the way out is a tenth of a short run
        if sys.platform == "win32":
            from fcq.cli.terminal.windows import prepare_streams

            prepare_streams()
        if Path(sys.argv[0]).name.removesuffix(".exe") == DROP_IN:  # through a link or a copy of that name
            return self.main([DROP_IN, *sys.argv[1:]])
        # On Windows, click would take a job's pattern for one of files, and $NAME for a variable.
        return self.main(*args, windows_expand_args=False, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULE_OF:
            return None
        members = vars(import_module(f"fcq.cli.commands.{MODULE_OF[cmd_name]}")).values()
        return next(each for each in members if isinstance(each, click.Command) and each.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, MODULE_OF))
        for heading, group in GROUPS.items():
            commands = filter(
                None, (self.get_command(ctx, name) for name in " ".join(group.values()).split())
            )
            with formatter.section(heading):
                room = formatter.width - width - 4
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(room)) for each in commands]
                )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(args[0], names, n=1))
            ctx.fail(f"No such command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            note(f"Error: {with_flags(error)}")
            ctx.exit(exits.BAD_INPUT)
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from None
        except click.ClickException as error:
            note(f"Error: {error.format_message()}")
            ctx.exit(error.exit_code)
        except KeyboardInterrupt as stop:
            note("Interrupted.")
            ctx.exit(exits.TERMINATED if isinstance(stop, Terminated) else exits.INTERRUPTED)
        except BrokenPipeError:  # the reader, such as `head`, has all that it wants
            _discard_output()
            ctx.exit(exits.OK)
        except MemoryError:
            note("Error: out of memory")
            ctx.exit(exits.FAILURE)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            note(f"Error: {where}{error.strerror or error}")
            _discard_output()
            ctx.exit(exits.FAILURE)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain of the same fault again."""
    if (stdout := sys.__stdout__) and stdout is sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())


@click.group(
    "fcq", cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(VERSION, message="fcq %(version)s")
def main() -> None:
    """Solve FreeCell and its relatives, here or on a queue of workers.

    \b
    Examples:
      fcq solve --deals 24          solve one numbered deal now
      fcq solve board.txt           solve a board that you typed
      fcq submit --deals 1-32000    queue many deals for the workers,
      fcq results --summary         and see how they went
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may not fit the locale
