"""The page for players. It is one reply, with the report's card table and styles."""

from pathlib import Path

from fcq.cli.reports.page.templates import rendered
from fcq.cli.reports.phrases.rules import game_title
from fcq.cli.web.policy import Policy
from fcq.solver.model.numberings import LAST_SHARED_DEAL, NUMBERINGS
from fcq.solver.model.rules import GAMES, MAX_CELLS, Rules
from fcq.solver.text.notation import CELL_LETTERS

SCRIPTS = (
    *("dom.js", "position.js", "felt.js"),
    *("service.js", "hand.js", "setup.js", "entry.js", "game.js", "fleet.js", "views.js"),
)


def players_page(policy: Policy) -> str:
    games = {
        name: Rules.of(name).to_json()
        | {"title": game_title(name), "may_take_back": not Rules.of(name).is_simon}
        for name in GAMES
    }
    facts = {"games": games, "cell_letters": CELL_LETTERS, "is_shared": bool(policy.redis_url)}
    facts["last_shared_deal"] = LAST_SHARED_DEAL
    return rendered(
        "index.html", SCRIPTS, Path(__file__).parent, facts=facts, numberings=NUMBERINGS, most_cells=MAX_CELLS
    )


def refusal_page(words: str) -> str:
    return rendered("refusal.html", (), Path(__file__).parent, words=words)


def control(name: str, value: object) -> str:
    """What the page has in place of one of the library's arguments."""
    if name == "layout":
        choice = {"columns": "“a column”", "rows": "“a row”"}.get(str(value), "a choice")
        return f"{choice} under “Each line is”"
    if name == "cells":
        return f"{value} under “Cells”"
    if name == "game":
        return f"{game_title(str(value))} under “Game”" if value else "another “Game”"
    if name == "take_back":
        return "“Cards may come back”"
    if name in ("columns", "decks"):
        return f"a “Game” with {value} {name}"
    return "the deal's number under “Deal”" if name == "deals" else name
