"""Whatever a role is, no link on its pages leads to a page that it may not open."""

import pytest

from accounts.models import Player
from chaguan.reports import filing
from chaguan.site.models import Invitation
from chaguan.staff.models import Role
from chaguan.staff.roles import MODERATORS, PERMISSIONS, permissions_named
from chaguan.tables.models import Room
from tests.platform.staff.desk import Desk, address
from tests.platform.staff.test_lists import an_evening
from tests.support import clubs
from tests.support.books import book_hand, players
from tests.support.forms import links_on

SEEING = [name for name in PERMISSIONS if ".view_" in name]
ROLES = {
    **{name: [name] for name in PERMISSIONS},
    "all but seeing": [name for name in PERMISSIONS if name not in SEEING],
    "acting on players": ["accounts.view_player", *{*PERMISSIONS} - {*SEEING}],
}


def broken_links(desk):
    """Of pages that differ only in their query, the first is enough."""
    waiting, seen, broken = [("/admin/", "")], {}, []
    while waiting:
        url, source = waiting.pop(0)
        path = url.partition("#")[0].partition("?")[0]
        if path in seen or not path.startswith("/"):
            continue
        seen[path] = page = desk.get(url, follow=True)
        if page.status_code != 200:
            broken.append((source, url, page.status_code))
        elif path.startswith("/admin/") and not page.streaming:
            waiting += [(each, url) for each in links_on(page)]
    return broken, seen.keys()


@pytest.fixture
def evening(owner):
    Room.objects.exclude(slug="bazhang-novice").delete()
    an_evening(owner, "ann")
    bo, cy = players("bo", "cy")
    club = clubs.club_of(bo, cy)
    clubs.play_match(club, [bo, cy])
    clubs.club_table(club, [bo], bots=1)
    for _ in range(10):
        hand = book_hand([bo, cy], [1, -1])
    filing.report_hand(bo, hand, cy.pk, "cheating", "")
    filing.report_player(bo, cy, "cheating", "")
    Invitation.objects.create(made_by=owner.player)
    owner.do("reverse", hand, reason="a test")
    book_hand([bo, cy], [1, -1])
    role = Role.objects.get()
    owner.edit(role, name=MODERATORS, may=owner.page(role).context["adminform"].form["may"].value())


@pytest.mark.sqlite_is_enough
def test_no_link_leads_to_a_refusal(evening, owner, moderator):
    broken, reached = broken_links(owner)
    assert broken == []
    assert {"/admin/pairs/", address(Player, "action", moderator.player.pk, "coins")} <= reached
    assert broken_links(moderator)[0] == []
    role = Role.objects.create(name="trial")
    moderator.player.groups.set([role])
    for name, permissions in ROLES.items():
        role.permissions.set(permissions_named(permissions))
        assert broken_links(Desk(moderator.player))[0] == [], name
