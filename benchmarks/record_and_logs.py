"""Compares the three-cell record with Pringle's logs, and writes a win for each loss that it overturns."""

from collections import Counter
from pathlib import Path

import click
from hard_deals import read_list
from measuring import print_head, print_row
from record import FOLDER, Record

from fcq.solver import Rules, solve_deals
from fcq.solver.text.standard import move_code

LIST = click.Path(exists=True, path_type=Path)
HEAD = "# Microsoft deals with 3 cells that were logged as lost, each with a win. See README.md.\n"


@click.command(help=__doc__)
@click.argument("listed", metavar="OPEN", type=LIST)
@click.argument("won", metavar="LOGGED_WON", type=LIST)
@click.argument("lost", metavar="LOGGED_LOST", type=LIST)
def main(listed: Path, won: Path, lost: Path) -> None:
    letters = Record(FOLDER / "3-cells.txt", listed, 3).letters
    logs = {"Won": read_list(won), "Lost": read_list(lost)}
    logs["Neither"] = list(letters.keys() - {*logs["Won"], *logs["Lost"]})
    print_head("Logged as", *"WLC?")
    for name, deals in logs.items():
        counts = Counter(letters[deal] for deal in deals)
        print_row([name, *(f"{counts[letter]:,}" for letter in "WLC?")])
    lines = []
    for record in solve_deals(sorted(deal for deal in logs["Lost"] if letters[deal] == "W"), Rules(cells=3)):
        board, codes = record.board, []
        for move in record.moves:
            codes.append(move_code(move, board))
            board = board.play(move)
        lines.append(f"{record.deal}: {' '.join(codes)}\n")
    (FOLDER / "3-cells-overturned.txt").write_text(HEAD + "".join(lines))


if __name__ == "__main__":
    main()
