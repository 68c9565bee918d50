"""The ways in which programs number their deals."""

from collections.abc import Sequence

from fcq.solver.model.checks import shown, whole_number
from fcq.solver.model.errors import DealError
from fcq.solver.model.rules import check_name

# The last deal of each numbering.
NUMBERINGS = {"microsoft": 2**33 - 1, "pysol": 2**64 - 1, "pysolfc": 10**20 - 1, "random": 2**64 - 1}
LAST_SHARED_DEAL = 32000  # up to here the PySol numberings deal as Microsoft's does
LAST_EXACT_IN_JSON = 2**53
COMPILED_NUMBERINGS = ("microsoft", "random")  # those that the kernel shuffles

DEFAULT_NUMBERING = "microsoft"


def check_deal(number: object, numbering: str) -> int:
    """The number as an int. Raises DealError unless the numbering has this deal."""
    check_name("numbering", numbering, NUMBERINGS)
    whole, last = whole_number(number), NUMBERINGS[numbering]
    if whole is None or not 1 <= whole <= last:
        raise DealError(f"there is no deal {shown(number)}: {numbering} deals go from 1 to {last}")
    return whole


def check_deals(deals: Sequence[int], numbering: str) -> None:
    """Raises DealError unless the numbering has them all."""
    if deals:
        ends = (deals[0], deals[-1]) if isinstance(deals, range) else deals
        check_deal(min(ends), numbering)
        check_deal(max(ends), numbering)


def deal_for_json(number: int | None) -> int | str | None:
    """As text if JavaScript and jq would round it to another deal."""
    return str(number) if number is not None and number > LAST_EXACT_IN_JSON else number


def numbering_matters(number: int, numbering: str) -> bool:
    """Whether other programs have other cards under this number."""
    return number > LAST_SHARED_DEAL or numbering == "random"
