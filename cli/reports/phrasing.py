"""Rules, records and summaries in the words that text and pages share."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fcq.cli.flags import limit_flags, solving_flags
from fcq.cli.terminal.writing import plural, printable
from fcq.solver.model.board import Board
from fcq.solver.model.cards import ACE, RANKS
from fcq.solver.model.moves import FOUNDATION, REDEAL, Move
from fcq.solver.model.outcome import FewestCells, Grade, Optimality, Progress, Verdict
from fcq.solver.model.ranges import DEFAULT_NUMBERING, numbering_matters
from fcq.solver.model.rules import FIRST_RULES, MAX_CELLS, RULES, Rules, rule_in_brief
from fcq.solver.results.record import Record
from fcq.solver.results.summary import Spread, Subject, Summary, WinRate


def describe_rules(rules: Rules, cells_vary: bool = False) -> str:
    decks = "Two decks, " if rules.decks == 2 else ""
    cells = plural(rules.cells, "cell") if rules.cells else "no cells"
    if cells_vary:
        rules, cells = replace(rules, cells=MAX_CELLS), f"up to {MAX_CELLS} cells"
    sentences = {
        name: rule.values[getattr(rules, name)]
        for name, rule in RULES.items()
        if isinstance(rule.values, Mapping)
    }
    if rules.is_simon:
        sentences["sequence_move"] = (
            "A run in one suit moves as one. Only a whole suit, king to ace, goes to the foundations."
        )
    elif rules.sequence_move == "limited" and not rules.cells and rules.empty_filled_by != "any":
        sentences["sequence_move"] = "Cards move one at a time."
    if rules.up_or_down:
        del sentences["sequence_move"]
    if rules.base_rank != ACE and rules.empty_filled_by == "kings":
        sentences["empty_filled_by"] = "Only the last rank may fill an empty column."
    sizes = f"{decks}{plural(rules.columns, 'column')}, {cells}."
    return " ".join(
        filter(None, [sizes, *sentences.values(), *_counts_in_words(rules), *_deal_in_words(rules)])
    )


def _counts_in_words(rules: Rules) -> Iterator[str]:
    if rules.base_rank != ACE:
        base = RANKS[rules.base_rank - 1] if isinstance(rules.base_rank, int) else "the first card's rank"
        yield f"The foundations start with {base}, and all the ranks go round, so that an ace follows a king."
    if rules.redeals:
        times = plural(rules.redeals, "time") if isinstance(rules.redeals, int) else "any number of times"
        yield f"The columns may be gathered and redealt in fours, {times}."
    elif rules.caveat:
        yield "There are no redeals."


def _deal_in_words(rules: Rules) -> Iterator[str]:
    deal, filled = rules.deal, rules.cells if rules.reserve else min(len(rules.deal.cells), rules.cells)
    if filled:
        yield (
            "The cells start full." if filled == rules.cells else f"The deal fills {plural(filled, 'cell')}."
        )
    if deal.shape == "kings_lead":
        yield "In the deal, each king starts a new column."
    if deal.sinks_kings:
        yield "Kings are dealt to the bottom of their columns."
    if deal.sends_home:
        yield "Cards that fit the foundations go there during the deal."
    elif deal.aces_home != "none":
        some = {"two": "Two", "three": "Three", "first_deck": "One deck's"}.get(deal.aces_home, "The")
        yield f"{some} {'aces' if rules.base_rank == ACE else 'cards of that rank'} start on the foundations."
    if deal.first_row:
        yield "The aces and twos are dealt first."
    if "diagonal" in deal.shape:
        yield "The columns are dealt taller from left to right."


def rules_in_brief(values: Mapping[str, object]) -> str:
    """The rules that few games have are named only where they are in force."""
    rare = {name: rule.default for name, rule in RULES.items() if name not in FIRST_RULES}
    return ", ".join(rule_in_brief(name, value) for name, value in values.items() if value != rare.get(name))


def game_title(game: str) -> str:
    """A game's name as a book would print it."""
    title = game.replace("_", " ").title()
    return title.replace("Freecell", "FreeCell").replace("Bakers", "Baker's").replace(" And ", " and ")


if TYPE_CHECKING:
    from fcq.solver.play.verifying import Convention

GRADE_KEY = "Beside each grade is the share of tries that simple play won."
NEEDS_PLAIN_PLAY = "Turn automatic moves off: they would send home a card that this win needs."
_CERTIFIED = {True: "certified", False: "not certified: the checker met a limit"}


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
    if seconds < 600:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def describe_move(move: Move, board: Board) -> str:
    """A move that is about to be played on `board`, in a player's words."""
    if move == REDEAL:
        return "Redeal"
    cards = " ".join(map(str, board.cards_moved(move)))
    if move.target == FOUNDATION:
        target = "the foundation"
    elif under := board.cards_at(move.target):
        target = f"{move.target}, onto {under[-1]}"
    else:
        target = f"empty {move.target}" if move.target.kind == "column" else str(move.target)
    return f"Move {cards} from {'the ' * (move.source == FOUNDATION)}{move.source} to {target}"


def moves_in_words(moves: Sequence[Move]) -> str:
    """How many there are of the player's own, and of any automatic ones."""
    automatic = sum(move.auto for move in moves)
    own = plural(len(moves) - automatic, "move")
    return f"{own}, and {plural(automatic, 'automatic one')}" if automatic else own


def how_moves_were_read(convention: "Convention") -> str:
    how = "as written, with nothing sent home unasked"
    if convention.auto_play:
        how = "as a player's own, with automatic moves after each"
    if convention.greedy:
        how += ": greedy ones, which send home every card that fits"
    return f"The moves were read {how}{', and with cells that close up' * convention.cells_close_up}."


def board_name(record: Record) -> str:
    return name_in_words(record.source, record.deal, record.settings.numbering)


def name_in_words(source: str | None, deal: int | None, numbering: str) -> str:
    if deal is None:
        return "standard input" if source == "-" else printable(source or "")
    return f"deal {deal}" if numbering == DEFAULT_NUMBERING else f"{numbering} deal {deal}"


def name_in_full(source: str | None, deal: int | None, numbering: str) -> str:
    """For a line that stands alone, and so must name the numbering wherever that matters."""
    is_named = deal and numbering_matters(deal, numbering)
    return f"{numbering} deal {deal}" if is_named else name_in_words(source, deal, numbering)


def search_in_words(board: str, progress: Progress) -> str:
    """A search that is still running."""
    seconds = duration(progress.seconds) if progress.seconds >= 600 else f"{progress.seconds:.0f} s"
    memory = f", {progress.memory / (1 << 20):,.0f} MiB" if progress.memory else ""
    return f"{printable(board)}: {seconds}, {plural(progress.states, 'state')}{memory}, {progress.phase}"


def remarks(record: Record, brief: bool = False) -> list[str]:
    """What else there is to say about a board besides its verdict and cost."""
    outcome = record.outcome
    stopped = [f"stopped by --max-{outcome.limit}"] if outcome.limit else []
    return [*stopped, *([printable(outcome.error)] if outcome.error else []), *findings(record, brief)]


def findings(record: Record, brief: bool = False) -> list[str]:
    """What the solving options found out. `brief` is for a table, which GRADE_KEY explains."""
    outcome = record.shown
    return [
        *(
            _optimality_in_words(outcome.optimality, outcome.verdict, record.auto_play)
            if outcome.optimality
            else ()
        ),
        *(_fewest_cells_in_words(outcome.fewest_cells) if outcome.fewest_cells else ()),
        *(_grade_in_words(outcome.grade, brief) if outcome.grade else ()),
        *(() if outcome.certified is None else [_CERTIFIED[outcome.certified]]),
    ]


# Stored findings may hold any plain value, so what follows looks at their types.


def _optimality_in_words(found: Optimality, verdict: Verdict, auto_play: bool) -> list[str]:
    if found.optimal:
        return ["proved shortest" + ", counting automatic moves" * auto_play]
    words = ["not proved shortest"] if verdict == "solved" else []
    if verdict != "unsolvable" and isinstance(found.lower_bound, int) and found.lower_bound:
        words.append(f"any win takes at least {plural(found.lower_bound, 'move')}" + " in all" * auto_play)
    return words


def _fewest_cells_in_words(found: FewestCells) -> list[str]:
    fewest, least = found.fewest_cells, found.cells_lower_bound
    if isinstance(fewest, int):
        return [f"needs {plural(fewest, 'cell')}" if fewest else "needs no cells"]
    if not isinstance(least, int):
        return []
    if least > MAX_CELLS:
        return [f"lost even with {MAX_CELLS} cells"]
    return ["fewest cells not proved" + (f", at least {least}" if least else "")]


def _grade_in_words(found: Grade, brief: bool) -> list[str]:
    words = [f"graded {printable(str(found.grade))}"] if found.grade else []
    if isinstance(share := found.simple_play, int | float) and 0 <= share <= 1:
        if brief and words:
            return [f"{words[0]}, {share:.0%} won"]
        words.append(f"simple play wins {share * 100:.3g}% of tries")
    return words


def subject_lines(summary: Summary) -> dict[str, str]:
    """By their labels."""
    if not (subject := summary.subject):
        return {}
    lines = {
        "Job": printable(subject.job or ""),
        "Boards": boards_in_words(subject),
        "Games" if subject.all_rules[1:] else "Game": "; ".join(map(game_in_brief, subject.all_rules)),
        "Options": solving_flags(subject.settings),
        "Limits": passes_in_words(subject),
        "Version": f"fcq {summary.version}",
    }
    return {label: text for label, text in lines.items() if text}


def boards_in_words(subject: Subject) -> str:
    boards = [f"{plural(subject.files, 'board')} from files"] if subject.files else []
    if subject.deals.total:
        boards.append(f"{subject.settings.numbering} deals {subject.deals.brief()}")
    return " and ".join(boards)


def game_in_brief(rules: Rules) -> str:
    return f"{rules.game} ({rules_in_brief(rules.to_json())})" + (f", {rules.caveat}" if rules.caveat else "")


def passes_in_words(subject: Subject) -> str:
    return ("; or " if subject.versions else "; then ").join(map(limit_flags, subject.passes))


def cost_in_words(summary: Summary) -> str:
    if summary.states is None or summary.seconds is None:
        return "The cost is unknown, for the merged jobs overlap where they kept only verdicts"
    return f"Searched {plural(summary.states, 'state')} in {duration(summary.seconds)}"


def rate_title(cells_vary: bool) -> str:
    return f"Win rate with up to {MAX_CELLS} cells" if cells_vary else "Win rate"


def rate_in_words(rate: WinRate) -> tuple[str, str]:
    """The rate, and its interval. They get enough digits to show how near 0% or 100% they come."""
    gaps = [gap for gap in (rate.high - rate.low, rate.share, 1 - rate.share) if gap]
    digits = max(1, math.ceil(-math.log10(min(gaps))) - 1)
    scale = 100 * 10**digits  # the interval is rounded outwards
    low, high = math.floor(rate.low * scale) / scale, math.ceil(rate.high * scale) / scale
    return f"{rate.share:.{digits}%}", f"{low:.{digits}%} to {high:.{digits}%}"


def open_cases(summary: Summary) -> str:
    """What the interval makes of the boards with no verdict either way. With any, the rate is a floor."""
    count = summary.count("undecided") + summary.count("failed")
    return f", whether the {count:,} without a verdict can be won or not" if count else ""


def lengths_in_words(spread: Spread) -> str:
    return f"shortest {spread.min:.0f}; {_upper_part(spread, lambda moves: f'{moves:.0f}')}"


def times_in_words(spread: Spread) -> str:
    return _upper_part(spread, bucket_time)


def bucket_time(seconds: float) -> str:
    return f"{seconds * 1000:g} ms" if seconds < 1 else f"{seconds:,g} s"


def _upper_part(spread: Spread, in_words: Callable[[float], str]) -> str:
    shares = {"half": spread.median, "90%": spread.p90, "99%": spread.p99, "all": spread.max}
    return ", ".join(f"{share} within {in_words(bound)}" for share, bound in shares.items())


def rule_values(rules: Rules) -> dict[str, Any]:
    return {"game": rules.game} | rules.to_json()


def varying_rules(every: Sequence[Rules]) -> list[str]:
    """A rule that varies only as the game does is not counted."""
    has_one_game = len({rules.game for rules in every}) == 1

    def varies(name: str) -> bool:
        is_changed = any(getattr(rules, name) != getattr(Rules.of(rules.game), name) for rules in every)
        return len({getattr(rules, name) for rules in every}) > 1 and (has_one_game or is_changed)

    return [*([] if has_one_game else ["game"]), *filter(varies, Rules().to_json())]


def rule_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def rate_cells(summary: Summary) -> tuple[str, str]:
    """The win rate and its interval. With boards that have no verdict, the rate is a floor."""
    if not summary.win_rate:
        return "-", "-"
    share, interval = rate_in_words(summary.win_rate)
    return f">={share}" if open_cases(summary) else share, interval
