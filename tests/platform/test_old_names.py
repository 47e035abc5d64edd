from importlib import import_module

import pytest

from chaguan.old_names import MOVED


@pytest.mark.parametrize(
    ("old", "new"), [*MOVED.items(), ("chaguan.office.deeds.play", "chaguan.staff.actions.play")]
)
def test_a_moved_module_is_the_same_module_under_its_old_name(old, new):
    assert import_module(old) is import_module(new)


def test_a_module_that_never_was_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("chaguan.office.nothing")
