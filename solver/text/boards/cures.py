"""What a refusal of a board tells the caller to give."""

from fcq.solver.model.messages import argument


def other_rule(name: str, value: int) -> str:
    """For a board that would fit if this rule had this value."""
    return "give " + argument(name, value) + ", or " + argument("game", words="another game")
