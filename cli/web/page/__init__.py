"""The page for players. It is one reply, with the report's card table and styles."""

from pathlib import Path

from fcq.cli.reports.page.templates import rendered
from fcq.cli.reports.phrasing import game_title
from fcq.cli.web.terms import Terms
from fcq.solver.model.games import GAMES
from fcq.solver.model.ranges import LAST_SHARED_DEAL, NUMBERINGS
from fcq.solver.model.rules import RULES, Rules
from fcq.solver.text.standard import CELL_LETTERS

SCRIPTS = (
    *("dom.js", "position.js", "felt.js"),
    *("service.js", "hand.js", "setup.js", "entry.js", "game.js", "fleet.js", "views.js"),
)
_USUAL_RULES = ("cells", "take_back")  # the others are folded away
_ADDRESS_KEYS = {"columns": "stacks", "take_back": "back"}  # where not the rule's own name


def players_page(terms: Terms) -> str:
    games = {name: {"title": game_title(name), "rules": Rules.of(name).to_json()} for name in GAMES}
    keys = {name: _ADDRESS_KEYS.get(name, name) for name in RULES}
    facts = {"games": games, "keys": keys, "cell_letters": CELL_LETTERS, "is_shared": bool(terms.redis_url)}
    facts["last_shared_deal"] = LAST_SHARED_DEAL
    folder = Path(__file__).parent
    return rendered(
        "index.html", SCRIPTS, folder, facts=facts, numberings=NUMBERINGS, rules=RULES, usual=_USUAL_RULES
    )


def refusal_page(words: str) -> str:
    return rendered("refusal.html", (), Path(__file__).parent, words=words)


def control(name: str, value: object) -> str:
    """What the page has in place of one of the library's arguments."""
    if name == "layout":
        choice = {"columns": "“a column”", "rows": "“a row”"}.get(str(value), "a choice")
        return f"{choice} under “Each line is”"
    if name == "game":
        return f"{game_title(str(value))} under “Game”" if value else "another “Game”"
    if name in RULES:
        place = f"“{RULES[name].label}”" + " in “More rules”" * (name not in _USUAL_RULES)
        return place if value is None else f"{value} under {place}"
    return "the deal's number under “Deal”" if name == "deals" else name
