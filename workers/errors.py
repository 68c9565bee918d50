"""What the queue raises. Every message is fit to show, and none holds a password."""

from fcq.solver.model.errors import InputError


class JobError(InputError):
    """An unknown job, a name in use, or a job that cannot be made."""


class FormatError(InputError):
    """Stored data that is damaged, or that a later release wrote."""


class NoLocalQueueError(InputError):
    """This system can run no queue of its own, and no shared one was named."""


class ServerError(OSError):
    """Redis cannot be reached or started, or it refused a command."""


class ContradictionError(Exception):
    """One job won a board that another calls lost."""
