from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from chaguan.archive.corrections import reverse_hand
from chaguan.archive.models import Hand
from chaguan.staff.dashboard import Day
from chaguan.staff.days import days_ago, start_of
from chaguan.tables.models import Seat
from tests.support import playing
from tests.support.books import book_hand, players


def test_the_dashboard_counts_who_is_online_and_each_days_hands_and_fees(owner, ann):
    book_hand([ann, None], [-18, 6], escaped=[0], fee=7)
    last_night = book_hand([ann, None], [0, 0], fee=3, at=start_of(days_ago(0)) - timedelta(seconds=1))
    playing.play_hand(playing.private_table([ann, owner.player]))
    Seat.objects.filter(player=ann).update(away=False)
    Seat.objects.exclude(player=ann).update(away=True)
    figures = owner.get(reverse("admin:index")).context
    assert figures["present"] == {"online": 1, "tables": 1, "reports": 0, "accounts": 2}
    assert figures["days"][:3] == [
        Day(days_ago(0), hands=2, ranked_hands=1, fees=10, forfeits=120, bots=60, gifts=-10_000),
        Day(days_ago(1), hands=1, ranked_hands=1),
        Day(days_ago(2)),
    ]
    assert owner.listed(Hand, when=days_ago(1)) == [last_night]


def pairs(desk, **query):
    found = desk.get(reverse("admin:pairs"), query).context["pairs"]
    return [(str(p.giver), str(p.taker), p.together, p.given, p.returned) for p in found]


def test_a_feeder_is_reported_and_friends_who_trade_wins_are_not(moderator):
    taker, feeder, friend, other = players("taker", "feeder", "friend", "other")
    for turn in range(12):
        swing = 6 if turn % 2 else -6
        book_hand([taker, feeder, friend, other], [-2, 2, 0, 0] if turn == 0 else [9, -9, 0, 0])
        book_hand([friend, other, None], [swing, -swing, 0])
    assert pairs(moderator) == [("feeder", "taker", 12, 99, 2)]
    assert pairs(moderator, least=13) == []
    assert (
        "feeder,taker,12,1.0,99,2,3.2"
        in moderator.get(reverse("admin:pairs"), {"csv": 1}).getvalue().decode()
    )


def test_names_in_the_exported_pairs_stay_text(moderator):
    taker, feeder = players("007", "=1+1")
    for _ in range(10):
        book_hand([taker, feeder], [5, -5])
    assert "\n'=1+1,'007,10," in moderator.get(reverse("admin:pairs"), {"csv": 1}).getvalue().decode()


def test_a_chance_meeting_is_not_reported(moderator):
    ann, bo = players("ann", "bo")
    for _ in range(7):
        book_hand([ann, bo], [-5, 5])
    assert pairs(moderator, least=5) == [("ann", "bo", 7, 35, 0)]
    for player in [ann, bo] * 15:
        book_hand([player, None], [1, -1])
    assert pairs(moderator, least=5) == []


def test_old_and_reversed_hands_do_not_count(moderator):
    ann, bo = players("ann", "bo")
    hands = [book_hand([ann, bo], [-5, 5], at=timezone.now() - timedelta(days=8)) for _ in range(10)]
    assert (len(pairs(moderator)), len(pairs(moderator, days=30))) == (0, 1)
    reverse_hand(hands[0], reason="collusion", staff=moderator.player)
    assert pairs(moderator, days=30) == []
