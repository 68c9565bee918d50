import pickle

import pytest

from fcq.solver import InputError, Limits
from fcq.solver.model.errors import argument, message_of, worded


def shouted(name, value):
    return f"{name.upper()}:{value}"


def test_only_the_mentions_are_worded_again():
    message = (
        "cells=5 is the user's; give " + argument("cells", 5) + " or " + argument("game", words="a game")
    )
    assert message == "cells=5 is the user's; give cells=5 or a game"
    assert worded(message, shouted) == "cells=5 is the user's; give CELLS:5 or GAME:None"
    assert worded("cells=5", shouted) == "cells=5"


def test_an_error_keeps_its_mentions_and_still_pickles():
    with pytest.raises(InputError, match=r"^max_states must") as refusal:
        Limits(max_states=0)
    assert worded(message_of(refusal.value), shouted).startswith("MAX_STATES:None must")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
