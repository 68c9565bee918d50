"""What the solver raises when it is given something wrong."""


class InputError(ValueError):
    """Bad input. The message is fit to show to whoever typed it, and names no flag: see `messages`."""


class RulesError(InputError):
    """An unknown game, or rules that fcq cannot play."""


class BoardError(InputError):
    """Text or cards that do not make a board."""


class DealError(InputError):
    """A deal number that its numbering does not have."""


class IllegalMoveError(InputError):
    """A move that the rules forbid."""
