"""What tournaments do by themselves. Each job looks at the database alone, so any process can take it up."""

from datetime import datetime

from django.utils import timezone

from chaguan.jobs import queue
from chaguan.site import maintenance
from chaguan.tables import bot_pool
from chaguan.tournaments import bot_play, closing, daily, holding, rounds
from chaguan.tournaments.models import JOB, Board, Tournament
from games import registry


@queue.handler(JOB)
def advance(tournament_id: str) -> datetime | None:
    tournament, now = Tournament.objects.filter(pk=tournament_id, closed_at=None).first(), timezone.now()
    if tournament is None:
        return None
    if tournament.held_since and not tournament.stopped:
        if not maintenance.is_on():  # it was made just as the maintenance ended
            holding.release(tournament)
        return now + holding.LOOK_AGAIN
    if not tournament.is_over(now) and tournament.game in registry.installed():
        again = rounds.advance(tournament, now) if tournament.is_live else tournament.closes_at
        if again:
            return min(again, tournament.closes_at)
    closing.close(tournament)
    return None


@queue.handler("daily_deals", at_start=True)
def make_daily_deals(key: str) -> datetime | None:
    return min((deal.closes_at for deal in daily.todays_deals()), default=None)


@queue.handler(bot_play.JOB, slow=True)
def play_a_board(tournament_id: str) -> datetime | None:
    boards = Board.objects.filter(tournament=tournament_id, tournament__game__in=registry.installed())
    board = boards.filter(bot_play__isnull=True).select_related("tournament").first()
    if board is None:
        return None
    terms = board.tournament.game, board.tournament.seats, board.tournament.options
    board.bot_play = bot_pool.reviewers.submit(bot_play.play, *terms, board.seed).result()
    board.save(update_fields=["bot_play"])
    return timezone.now()
