"""Outcomes that no solver would give, to be stored and then refused."""

from fcq.solver.model.outcome import Grade, Outcome


def with_extra(outcome, fields):
    """An outcome whose stored note has exactly these fields as its `extra`."""

    class Forged(Outcome):
        extra = fields

    return Forged(*outcome._replace(grade=Grade(None, None)))  # only a board with findings gets a note
