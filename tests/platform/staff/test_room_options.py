import pytest

from chaguan.tables.models import Room
from tests.platform.staff.test_rooms import change


def test_a_choice_is_offered_in_words_and_saved_as_its_value(owner):
    change(owner, "shisanshui-practice", option_horse="TH")
    room = Room.objects.get(slug="shisanshui-practice")
    assert room.options == {"jokers": True, "horse": "TH"}
    assert '<option value="TH" selected>♥10</option>' in owner.page(room).text


@pytest.mark.parametrize("stale", [{"dropped": True}, {"shoot": "dropped"}])
def test_saving_a_room_rids_it_of_what_its_game_has_dropped(owner, stale):
    Room.objects.filter(slug="shisanshui-novice").update(options={"jokers": False} | stale)
    change(owner, "shisanshui-novice", option_shoot="off")
    room = Room.objects.get(slug="shisanshui-novice")
    assert (room.options, room.is_playable) == ({"jokers": False}, True)


def test_the_warning_names_what_was_dropped(owner):
    room = Room.objects.get(slug="shisanshui-novice")
    Room.objects.filter(pk=room.pk).update(options={"jokers": False, "<b>": True, "horse": "XX"})
    (warning,) = map(str, owner.page(room).context["messages"])
    assert all(part in warning for part in ("no longer has", "&lt;b&gt; = true", "= &quot;XX&quot;"))
    assert "false" not in warning
