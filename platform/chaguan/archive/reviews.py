"""Reviews are made when first asked for, by a process that no live table waits on, and then kept."""

import threading
from concurrent.futures import Future, wait
from weakref import WeakValueDictionary

from chaguan.archive.models import Hand, Review
from chaguan.archive.replays import replayable
from chaguan.tables import bot_pool
from games.refusals import N_, Refusal
from games.reviews import review_as_json

LONGEST_QUEUE = 8
PATIENCE_SECONDS = 5

_queue: dict[str, Future[object]] = {}  # by hand id
_latest_jobs: WeakValueDictionary[object, Future[object]] = WeakValueDictionary()  # by caller
_queue_lock = threading.Lock()
# Requests share a few threads, so only one of them at a time may wait.
_waiting_room = threading.Lock()


def review_of(hand: Hand, caller: object = None) -> object | None:
    """The review as JSON, or None if it is not made yet: ask again."""
    if stored := Review.objects.filter(hand=hand).first():
        content: object = stored.content
        return content
    if not replayable(hand):
        raise Refusal("no_review", N_("This hand was played under rules that this site no longer has."))
    _store_finished(but=hand.id)
    job = _enqueue(hand, caller)
    if job and _waiting_room.acquire(blocking=False):
        try:
            wait([job], PATIENCE_SECONDS)
        finally:
            _waiting_room.release()
    return _store(hand.id, job) if job and job.done() else None


def _enqueue(hand: Hand, caller: object) -> Future[object] | None:
    """A caller has one place in the queue, so that everyone gets a turn."""
    with _queue_lock:
        is_waiting = (earlier := _latest_jobs.get(caller)) and not earlier.done()
        if hand.id not in _queue and len(_queue) < LONGEST_QUEUE and not is_waiting:
            _queue[hand.id] = _latest_jobs[caller] = bot_pool.reviewers.submit(review_as_json, hand.record)
        return _queue.get(hand.id)


def _store(hand_id: str, job: Future[object]) -> object:
    """Raises whatever the job did. It has left the queue by then, so the next request tries afresh."""
    try:
        Review.objects.bulk_create([Review(hand_id=hand_id, content=job.result())], ignore_conflicts=True)
    finally:
        _queue.pop(hand_id, None)
    return job.result()


def _store_finished(but: str) -> None:
    """Makes room in the queue: those who asked for these may never come back."""
    for hand_id, job in _queue.copy().items():
        if hand_id == but or not job.done():
            continue
        if job.cancelled() or job.exception():
            _queue.pop(hand_id, None)
        else:
            _store(hand_id, job)
