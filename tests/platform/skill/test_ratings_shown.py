from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.skill import views
from chaguan.skill.models import Rating
from chaguan.skill.ratings import follower
from tests.support.books import book_hand

ENGLISH = {"Accept-Language": "en"}


def rated(name, mu, sigma=50, **fields):
    player = Player.objects.create(username=name, **fields)
    Rating.objects.create(player=player, game="bazhang", mu=mu, sigma=sigma, floor=mu - 2 * sigma)
    return player


@pytest.fixture
def field(db):
    for name, mu in {"low": 1300, "tie1": 1600, "tie2": 1600, "top": 1700, "tie3": 1600}.items():
        rated(name, mu)
    rated("lucky", 1650, sigma=100)
    rated("unsettled", 2000, sigma=120)
    rated("guest", 2000, is_guest=True)
    rated("closed", 2000, is_active=False)
    rated("banned", 2000, banned_until=timezone.now() + timedelta(1))
    return [(1, "top"), (2, "tie1"), (2, "tie2"), (2, "tie3"), (5, "lucky"), (6, "low")]


@pytest.mark.parametrize("rows", [1, 2, 50])
def test_the_leaderboard_has_settled_public_players_by_their_low_end(anyone, field, rows):
    assert [(row["rank"], row["username"]) for row in anyone.rows("ratings/bazhang/", limit=rows)] == field


def test_a_player_has_the_same_rank_as_on_the_leaderboard(anyone, field):
    def own(name):
        return next(row for row in anyone.rows(f"players/{name}/ratings/") if row["game"] == "bazhang")

    assert [(own(name)["rank"], name) for _, name in field] == field
    assert own("guest")["rank"] is None
    assert [own("unsettled")[key] for key in ("rating", "margin", "provisional", "rank")] == [
        2000,
        240,
        True,
        None,
    ]


def test_the_page_lists_the_same(client, field, monkeypatch):
    monkeypatch.setattr(views, "LINES_A_PAGE", 4)
    first = client.get("/ladders/bazhang/skill/").context
    second = client.get("/ladders/bazhang/skill/", {"after": first["next"]}).context

    assert [(each.rank, each.player.username) for each, _ in first["lines"] + second["lines"]] == field
    assert second["next"] is None


@pytest.mark.parametrize("mark", ["x", "1_", "1_" + "9" * 30, "１_１"])
def test_a_bad_cursor_is_a_400(client, anyone, mark):
    assert client.get("/ladders/bazhang/skill/", {"after": mark}).status_code == 400
    assert anyone.get("ratings/bazhang/", {"cursor": mark}).status_code == 400


@pytest.mark.parametrize("name", ["closed", "banned"])
def test_closed_and_banned_accounts_show_nothing(client, anyone, field, name):
    assert client.get(f"/players/{name}/progress/bazhang/").status_code == 404
    assert anyone.get(f"players/{name}/ratings/").status_code == 404
    assert anyone.get(f"players/{name}/progress/bazhang/").status_code == 404
    assert "± 100" not in client.get(f"/players/{name}/").text


def test_the_profile_the_ladder_and_the_admin_show_it(client, db):
    player = Player.objects.create(username="ann", is_staff=True, is_superuser=True)
    book_hand([player, None], [1, -1])
    follower.catch_up()
    rating = Rating.objects.get()
    client.force_login(player)

    profile = client.get("/players/ann/", headers=ENGLISH).text
    assert f"<strong>{rating.rating}</strong>" in profile
    assert f"± {rating.margin}" in profile
    assert "/players/ann/progress/bazhang/" in profile
    assert "/ladders/bazhang/skill/" in client.get("/ladders/bazhang/").text
    assert f"{rating.rating} ± {rating.margin}" in client.get("/admin/skill/rating/?q=an").text
    assert f"{rating.rating},{rating.margin}" in client.get("/admin/skill/rating/export/").getvalue().decode()
