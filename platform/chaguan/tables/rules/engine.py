"""Telling a game's faults from the site's own. Only the first kind may void a hand."""

from types import TracebackType

from games.refusals import Malformed, Refusal


class EngineFault(Exception):
    """A game's engine or bot failed, with the error that is this one's cause."""


class _Guard:
    def __init__(self, *passing: type[Exception]) -> None:
        self._passing: tuple[type[Exception], ...] = (EngineFault, *passing)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, stack: TracebackType | None) -> None:
        if isinstance(error, Exception) and not isinstance(error, self._passing):
            raise EngineFault from error


# Around a call into the game on behalf of a player, whom it may refuse.
may_refuse = _Guard(Refusal, Malformed)
# Around any other call: a game that refuses its own deal, bot or clock is at fault.
must_succeed = _Guard()
