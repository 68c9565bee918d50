"""What PySolFC leaves unsaid of a few games, which its flags give away."""

from fcq.solver.model.rules import Rules

FIRST_FLAGS = ["-m", "-p", "-opt", "-sel"]
# Spanish Patience II and Vineyard. Other games send the same, and single cards are legal there too.
WITHOUT_RUNS = (Rules(columns=13, cells=0, built_by="rank"), Rules(columns=10, cells=0))
# Exiled Kings and Penelope's Web.
WITH_UNLIMITED_RUNS = (Rules(cells=0, built_by="rank", empty_filled_by="kings"),)


def is_the_caller(arguments: list[str]) -> bool:
    named = {"--load-config", "--max-iters", "--decks-num", "--stacks-num", "--freecells-num"}
    return arguments[: len(FIRST_FLAGS)] == FIRST_FLAGS and named <= set(arguments)
