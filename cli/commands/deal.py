"""`fcq deal`, `fcq find-deal` and `fcq games`: what there is to play."""

from pathlib import Path

import click

from fcq.cli.inputs.boards import load_board
from fcq.cli.inputs.selection import load_deals
from fcq.cli.options.solving import FILE, layout_option, numbering_option, rules_options
from fcq.cli.reports.phrasing import describe_rules
from fcq.cli.terminal.progress import ProgressBar
from fcq.cli.terminal.writing import note, plural, write
from fcq.solver.deals import deal, number_of
from fcq.solver.files import remove_abandoned, replacing
from fcq.solver.model.errors import InputError
from fcq.solver.model.games import ALIASES, GAMES
from fcq.solver.model.ranges import LAST_SHARED_DEAL, DealRanges
from fcq.solver.model.rules import NamedRules, Rules
from fcq.solver.text import Asked, Layout
from fcq.solver.text.standard import marked

MAX_FILES = 1_000_000


@click.command("deal")
@click.argument("spec", metavar="NUMBER")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write NUMBER.txt here for each deal. NUMBER may then be like 1-100,617, or @FILE.",
)
@numbering_option
@rules_options
def deal_command(spec: str, folder: Path | None, numbering: str | None, chosen: NamedRules) -> None:
    """Print a numbered deal, or write many to a folder.

    \b
    Examples:
      fcq deal 24
      fcq deal 100021 --game seahaven --numbering pysolfc
      fcq deal 1-100 --folder deals
    """
    is_assumed = numbering is None
    deals, numbering, rules = load_deals([spec], numbering, chosen)
    if is_assumed and any(span.stop > LAST_SHARED_DEAL + 1 for span in deals.spans()):
        note(f"Note: the numbering is {numbering}; above {LAST_SHARED_DEAL:,} the others differ.")
    if folder:
        _write_files(deals, folder, numbering, rules)
    elif deals.total > 1:
        raise InputError(f"{plural(deals.total, 'deal')} need a file each; give --folder FOLDER")
    else:
        write(marked(deal(next(iter(deals)), rules, numbering)))


def _write_files(deals: DealRanges, folder: Path, numbering: str, rules: Rules) -> None:
    if deals.total > MAX_FILES:
        raise InputError(f"at most {MAX_FILES:,} files are written at once; solve and submit take --deals")
    folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned(folder)
    with ProgressBar(deals.total, "Dealing") as bar:
        for done, number in enumerate(deals, 1):
            _write_file(folder / f"{number}.txt", marked(deal(number, rules, numbering)).encode())
            bar.update(done)
    note(f"Wrote {plural(deals.total, 'deal')} to {folder}")


def _write_file(path: Path, text: bytes) -> None:
    if path.is_file():
        with path.open("rb") as there:
            held = there.read(len(text) + 1)
        if held == text:
            return
        if not text.startswith(held):  # the start of the deal is what a power cut may leave
            raise InputError(f"{path} holds something else, so stopped there; choose another folder")
    with replacing(path, durable=False) as file:
        file.write(text)


@click.command("find-deal")
@click.argument("path", metavar="BOARD", type=FILE)
@layout_option
@rules_options
def find_deal_command(path: str, layout: Layout | None, chosen: NamedRules) -> None:
    """Print the Microsoft or FreeCell Pro number of a new deal, or exit with 1 if it has none.

    \b
    Example:
      fcq find-deal boards/deal-24.txt
    """
    number = number_of(load_board(path, Asked(chosen, layout)).board)
    if number is None:
        raise click.ClickException(
            "no Microsoft or FreeCell Pro deal starts with these cards in these places"
        )
    write(f"{number}\n")


@click.command("games")
def games_command() -> None:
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
