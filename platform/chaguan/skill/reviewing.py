"""Reviewing a player's recent hands in the background, once somebody has asked to see how they are doing."""

import logging
from concurrent.futures import BrokenExecutor
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chaguan.archive.models import HandSeat
from chaguan.archive.replays import replayable
from chaguan.jobs import queue
from chaguan.skill.judging import SeatJudgement, judge_seat
from chaguan.skill.models import Puzzle, SeatReview
from chaguan.tables import bot_pool

logger = logging.getLogger(__name__)

JOB = "skill.reviews"
RECENT_HANDS = 100  # of each game: older ones are neither reviewed nor charted


def recent_seats(player_id: int, game_slug: str) -> QuerySet[HandSeat]:
    """Newest first. A tournament's hands wait for its close."""
    seats = HandSeat.objects.filter(player=player_id, hand__game=game_slug, hand__sealed=False)
    order = "-scored_at", "-hand_id"
    recent = list(seats.order_by(*order).values_list("pk", flat=True)[:RECENT_HANDS])
    return HandSeat.objects.filter(pk__in=recent).order_by(*order)


def ask_for_reviews(player_id: int, game_slug: str) -> None:
    queue.schedule(JOB, f"{player_id} {game_slug}")


@queue.handler(JOB, slow=True)
def review_next(key: str) -> datetime | None:
    """One hand a run, so that players take turns, and a replay's review or a puzzle waits for one at most."""
    player_id, game_slug = key.split()
    seat = recent_seats(int(player_id), game_slug).filter(skill_review=None).select_related("hand").first()
    if seat is None:
        return None
    _store(seat, _judgement_of(seat))
    return timezone.now()


def _judgement_of(seat: HandSeat) -> SeatJudgement:
    hand = seat.hand
    if not replayable(hand):
        return SeatJudgement()
    made_for_them = {int(at) for at in hand.moves_for or ()}
    job = bot_pool.reviewers.submit(judge_seat, hand.record, seat.index, made_for_them)
    try:
        return job.result()
    except BrokenExecutor:
        raise  # no fault of this hand's: the job is tried again
    except RuntimeError:
        logger.exception("The review of hand %s failed, and it is left out", hand.id)
        return SeatJudgement()


@transaction.atomic
def _store(seat: HandSeat, judgement: SeatJudgement) -> None:
    mistakes = [move for move in judgement.moves if move.is_mistake]
    figures = {
        "moves": len(judgement.moves),
        "mistakes": len(mistakes),
        "points": seat.points / seat.hand.record.get("stake", 1),
        "given_up": sum(move.cost or 0 for move in judgement.moves),
        "expected": judgement.expected,
    }
    review, is_new = SeatReview.objects.get_or_create(seat=seat, defaults=figures)
    if is_new:
        Puzzle.objects.bulk_create(
            Puzzle(
                review=review,
                at=move.at,
                cost=move.cost or 0,
                best=move.best,
                best_value=move.best_value,
                played_value=move.value,
            )
            for move in mistakes
        )
