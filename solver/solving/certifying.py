"""Giving a loss to the checker, which shares no code with the search."""

from fcq.solver import checker
from fcq.solver.model.board import Board
from fcq.solver.model.outcome import REFUTED, Outcome
from fcq.solver.model.progress import Poll
from fcq.solver.model.settings import Settings


def check_loss(board: Board, proof: object, settings: Settings, poll: Poll = None) -> checker.Finding:
    """The checker gets the board as a record shows it. Of its game, only the family counts."""
    record = {
        "game": board.rules.family.name,
        "rules": board.rules.to_json(),
        "board": str(board),
        "proof": proof,
    }
    return checker.check(checker.read_claim(record), settings.certify_seconds, settings.certify_memory, poll)


def certified(board: Board, loss: Outcome, settings: Settings, poll: Poll) -> Outcome:
    status = check_loss(board, loss.proof and loss.proof.to_json(), settings, poll).status
    if status == "refuted":
        return loss._replace(verdict="failed", error=REFUTED, proof=None)
    return loss._replace(certified=status == "confirmed")
