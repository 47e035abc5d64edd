"""The rest of a busy site: friends who play match after match, in private or in a club, and tournaments."""

import threading
import time
from datetime import timedelta

from tests.faults.crowd import Regular
from tests.support.sockets import playing

PAUSING = 0.3  # the chance that a host pauses in place of a move
HANDS = 2  # of a match, and boards of a tournament: few, so that kills often meet a beginning or an end


def invite_parties(crowd):
    site, server = crowd.site, crowd.site.servers[0]
    organiser, members = site.player(is_staff=True), site.players(2)
    club = site.call(_start_club, organiser.id, [member.id for member in members])
    for game, (host, guest), home in (
        ("shisanshui", site.players(2), {}),
        ("bazhang", members, {"club": club}),
    ):
        table_id = server.api(host, "tables/", {"game": game, "seats": 2, "hands": HANDS, **home})["id"]
        server.api(guest, f"tables/{table_id}/join/", {})
        crowd.add(Friend, table_id, host)
        crowd.add(Friend, table_id, guest)
    for style, size, home in ("live", 4, None), ("solo", 1, club):
        entrants = site.players(size)
        series = Series(site, organiser, style, home, [entrant.id for entrant in entrants])
        for entrant in entrants:
            crowd.add(Entrant, series, entrant)


class Friend(Regular):
    """Asks for a rematch after every match and, as the host, pauses now and then."""

    def question(self, state):
        if state["table"]["closed"]:
            return "rematch"
        if state["table"]["paused"]:
            return "go on" if state["controls"] else None
        return super().question(state)

    def answer(self, socket):
        state = socket.state
        if state["table"]["closed"]:
            socket.send("rematch")
        elif state["table"]["paused"]:
            socket.send("pause", on=False)
        elif state["controls"] and playing(state) and self.chance.random() < PAUSING:
            socket.send("pause", on=True)
        else:
            super().answer(socket)

    def hear(self, frame):
        super().hear(frame)
        if frame["type"] == "rematch":
            self.table_id = frame["table"]


class Series:
    """One tournament after another, for the same entrants."""

    def __init__(self, site, organiser, style, club, entrants):
        self.site, self.organiser = site, organiser
        self._terms = organiser.id, style, club, entrants
        self._next, self._lock = {}, threading.Lock()

    def after(self, tournament_id):
        with self._lock:
            if tournament_id not in self._next:
                self._next[tournament_id] = self.site.call(_hold_tournament, *self._terms)
            return self._next[tournament_id]


class Entrant(Regular):
    is_steady = False  # a round's job that is killed waits out its claim

    def __init__(self, server, series, visitor, chance):
        super().__init__(server, None, visitor, chance)
        self.series, self.tournament_id = series, series.after(None)

    def find_table(self):
        match self._post("join", self.visitor):
            case {"id": None} | {"code": "unavailable"}:
                time.sleep(0.4)
            case {"id": table_id}:
                self.table_id = table_id
            case {"code": "all_played"}:
                self._post("close", self.series.organiser)
            case reply:
                assert reply["code"] == "tournament_closed", reply
                self.tournament_id = self.series.after(self.tournament_id)
        return self.table_id

    def hear(self, frame):
        super().hear(frame)
        if frame["type"] == "state" and frame["table"]["closed"]:
            self.table_id = None

    def _post(self, verb, visitor):
        path = f"/api/v1/tournaments/{self.tournament_id}/{verb}/"
        reply = self.server.http.post(path, headers=visitor.headers)
        assert reply.status_code in (200, 201, 204, 409, 503), reply.text
        return reply.content and reply.json()


def _start_club(owner_id, member_ids):
    from accounts.models import Player
    from tests.support.clubs import club_of

    return club_of(Player.objects.get(pk=owner_id), *Player.objects.filter(pk__in=member_ids)).pk


def _hold_tournament(organiser_id, style, club_id, entrant_ids):
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import Player
    from chaguan.clubs.models import Membership, Role
    from chaguan.tournaments import creating

    terms = {
        "game": "bazhang",
        "name": "Faults",
        "seats": 2,
        "boards": HANDS,
        "format": style,
        "club": club_id,
    }
    with transaction.atomic():
        now = timezone.now()
        organiser = Player.objects.get(pk=organiser_id)
        tournament = creating.create(organiser, opens_at=now, closes_at=now + timedelta(hours=1), **terms)
        for player_id in entrant_ids:
            if club_id:
                Membership.objects.get_or_create(club_id=club_id, player_id=player_id, role=Role.MEMBER)
            if tournament.is_live:
                tournament.entries.create(player_id=player_id, entered_at=now)
    return tournament.pk
