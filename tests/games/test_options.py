"""What a game may declare of its options, and what is refused."""

from copy import copy

import pytest

from games.inspection import faults_of
from games.options import Preset
from games.shisanshui import GAME


@pytest.mark.parametrize(
    ("attribute", "value", "fault"),
    [
        ("option_choices", {"shot": {}}, "`shot`, which is no option"),
        ("option_notes", {"shot": "A note."}, "`shot`, which is no option"),
        ("option_choices", {"shoot": {"triple": "Triple"}}, "a value that `shoot` cannot take"),
        ("presets", [Preset("a", "A"), Preset("a", "B")], "a slug of its own"),
        ("presets", [{"shoot": "double"}], "must be Presets"),
        ("presets", [Preset("a", "A", {"shot": "double"})], "sets `shot`, which is no option"),
        ("presets", [Preset("a", "A", {"shoot": "triple"})], "it must be one of"),
    ],
)
def test_a_slip_in_the_declarations_is_named(attribute, value, fault):
    game = copy(GAME)
    setattr(game, attribute, value)
    (found,) = faults_of(game)
    assert fault in found
