"""Compare fcq's win rates with those of Blake and Gent (JAIR 85, 2026, doi:10.1613/jair.1.17167).

Their deals are their own, so only the rates can agree. The interval counts undecided deals as lost at its
lower end and as won at its upper end.
"""

import click
from measuring import print_head, print_row, summarise

PUBLISHED = {
    "--freecells-num 4": 99.998881,
    "--freecells-num 3": 99.3583,
    "--freecells-num 2": 79.544,
    "--freecells-num 1": 19.348,
    "--freecells-num 0": 0.2137,
    "--stacks-num 6": 61.421,
    "--stacks-num 5": 3.859,
    "-g bakers_game": 75.053,
    "-g eight_off": 99.8805,
    "-g seahaven_towers": 89.332,
    "-g forecell": 85.617,
    "-g beleaguered_castle": 68.170,
    "-g streets_and_alleys": 51.187,
    "-g simple_simon": 97.450,
    "-g beleaguered_castle --freecells-num 1": 99.136,
    "-g streets_and_alleys --freecells-num 1": 97.379,
    "-g american_canister": 5.606,
    "-g american_canister --sequence-move limited --empty-stacks-filled-by kings": 0.000129,
    "-g somerset --take-back": 53.725,
    "-g king_albert --take-back": 68.542,
    "-g raglan --take-back": 81.226,
}


@click.command(help=__doc__)
@click.option("--deals", default="1-2000", show_default=True)
@click.option("--max-seconds", default=1.0, show_default=True, help="For each deal.")
def main(deals: str, max_seconds: float) -> None:
    print_head("Rules", "Won, %", "Undecided, %", "95% interval", "Published", "Within")
    for rules, published in PUBLISHED.items():
        summary, _ = summarise("--deals", deals, *rules.split(), "--max-seconds", max_seconds)
        won, undecided = (100 * summary[name] / summary["total"] for name in ("solved", "undecided"))
        low, high = (100 * summary[f"win_rate_{end}"] for end in ("low", "high"))
        is_within = "yes" if low <= published <= high else "no"
        print_row(
            [f"`{rules}`", f"{won:.2f}", f"{undecided:.2f}", f"{low:.2f} to {high:.2f}", published, is_within]
        )


if __name__ == "__main__":
    main()
