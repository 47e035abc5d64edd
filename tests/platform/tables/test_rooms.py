import pytest
from django.core.exceptions import ValidationError

from chaguan.tables.models import Room
from chaguan.tables.storage.default_rooms import create_default_rooms
from games import registry


def test_a_new_site_has_three_valid_rooms_for_each_game(players):
    slugs = {f"{game}-{kind}" for game in registry.installed() for kind in ("practice", "novice", "master")}
    assert {room.slug for room in Room.objects.all()} == slugs | {"shisanshui-shoot"}
    for room in Room.objects.all():
        room.full_clean()
        assert room.strong_hints != room.ranked


def test_a_room_that_the_operator_deleted_stays_deleted(players):
    Room.objects.filter(slug="bazhang-master").delete()
    create_default_rooms()
    assert not Room.objects.filter(slug="bazhang-master").exists()


@pytest.mark.parametrize(
    "fields", [{"game": "chess"}, {"seats": 5}, {"options": {"void_joker": True}}, {"options": [1]}]
)
def test_a_room_that_could_not_be_played_is_invalid(db, fields):
    with pytest.raises(ValidationError):
        Room(**{"slug": "new", "game": "sankouyi"} | fields).full_clean()
