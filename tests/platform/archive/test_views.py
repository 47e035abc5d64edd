import pytest
from django.urls import reverse

from accounts.models import Player
from chaguan.archive import views
from chaguan.archive.corrections import reverse_hand
from tests.support.archives import finished_hand

HISTORY = "/players/Ann/hands/"


@pytest.fixture
def ann(db):
    return Player.objects.create_user("Ann")


def listed(page):
    return [hand for hand, _seat in page.context["rows"]]


def test_history_goes_back_a_page_at_a_time(client, ann, monkeypatch):
    monkeypatch.setattr(views, "HISTORY_ROWS", 2)
    first, second, third = (
        finished_hand([ann], f"{game}-practice") for game in ["shisanshui", *["bazhang"] * 2]
    )

    page = client.get(HISTORY)
    earlier = client.get(HISTORY, {"before": page.context["older"]})

    assert (listed(page), listed(earlier), earlier.context["older"]) == ([third, second], [first], None)
    assert listed(client.get(HISTORY, {"game": "shisanshui"})) == [first]


@pytest.mark.parametrize(
    "path", [f"{HISTORY}?game=chess", f"{HISTORY}?before=nothing", "/players/%00/hands/", "/hands/nothing/"]
)
def test_a_bad_address_is_not_found(client, ann, path):
    assert client.get(path).status_code == 404


def test_a_private_hand_is_shown_to_its_players_alone(client, ann):
    hand = finished_hand([ann], bots=1)

    assert (client.get(hand.get_absolute_url()).status_code, listed(client.get(HISTORY))) == (404, [])
    client.force_login(ann)
    assert (client.get(hand.get_absolute_url()).status_code, listed(client.get(HISTORY))) == (200, [hand])


def test_a_link_lasts_when_its_player_is_renamed_and_markup_stays_text(client, ann):
    hand = finished_hand([ann], "bazhang-practice")
    Player.objects.update(username="<img src=x>")

    for path in (hand.get_absolute_url(), reverse("history", args=["<img src=x>"])):
        assert "&lt;img src=x&gt;" in client.get(path).text
        assert "<img src=x>" not in client.get(path).text


def test_a_reversed_hand_says_so(client, ann):
    hand = finished_hand([ann], "bazhang-novice")
    assert client.get(f"/api/v1/hands/{hand.id}/").json()["reversed"] is False

    reverse_hand(hand, reason="Collusion", staff=Player.objects.create_superuser("Root"))

    assert client.get(f"/api/v1/hands/{hand.id}/").json()["reversed"] is True
    assert "对局已撤销" in client.get(HISTORY).text
