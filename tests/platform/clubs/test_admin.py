import pytest

from accounts.models import Player
from chaguan.clubs.models import Club
from chaguan.tables.storage import log
from tests.platform.staff.desk import Desk
from tests.support.clubs import club_table, play_match


@pytest.fixture
def desk(db):
    return Desk(Player.objects.create_superuser("root"))


def test_a_club_is_found_and_shows_its_members(desk, club, ann, bo):
    play_match(club, [ann.player, bo.player])
    assert [desk.listed(Club, q=words) for words in ("ann", club.code, "牌友", "root")] == [[club]] * 3 + [[]]
    assert "阿波" in desk.page(club).text


def test_the_staff_reword_hand_over_and_close(desk, club, ann, bo, stranger):
    table_id = club_table(club, [ann.player, bo.player])

    desk.do("reword", club, name="新名", notice="", reason="rude")
    for heir in (ann, stranger):
        desk.do("owner", club, player=heir.player.pk, reason="gone")
    desk.do("close", club, reason="asked")

    club.refresh_from_db()
    assert (club.name, club.owner, bool(club.closed_at)) == ("新名", ann.player, True)
    assert log.load(table_id).closed
    assert desk.page(club).context["object_actions"] == []
