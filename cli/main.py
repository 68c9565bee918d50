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
COMMANDS = {
    "local": ("solve", "hint", "pick", "verify", "certify", "deal", "games", "serve", DROP_IN),
    "jobs": (
        "submit",
        "results",
        "status",
        "table",
        "compare",
        "pause",
        "resume",
        "cancel",
        "retry",
        "delete",
        "export",
        "import",
    ),
    "fleet": ("worker", "drain", "health", "metrics", "stop"),
}
FOLDER_OF = {name: folder for folder, names in COMMANDS.items() for name in names}


class Commands(click.Group):
    """Imports only the command that is run, so that `solve` never waits for Celery."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        gc.set_threshold(20_000)  # imports and batches of outcomes make many objects, and next to no garbage
        atexit.register(gc.freeze)  # collecting garbage on the way out is a tenth of a short run
        if Path(sys.argv[0]).name == DROP_IN:  # started through a link of that name
            return self.main([DROP_IN, *sys.argv[1:]])
        return self.main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(FOLDER_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in FOLDER_OF:
            return None
        module = f"fcq.cli.commands.{FOLDER_OF[cmd_name]}.{cmd_name.replace('-', '_')}"
        command: click.Command = import_module(module).command
        return command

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


@click.group("fcq", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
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
