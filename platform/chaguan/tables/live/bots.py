"""Asking the bots' processes about a seat's position."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec

from chaguan.tables import bot_pool
from chaguan.tables.live.hints import HintQueue
from chaguan.tables.rules import chores, engine
from chaguan.tables.rules.draft import Command
from chaguan.tables.rules.refusals import live_hand
from chaguan.tables.rules.state import TableState
from games.advice import Hint, Strength

T = TypeVar("T")


async def move_for(state: TableState, seat: int) -> Command:
    action = await _ask(bot_pool.choose, state, _view(state, seat), chores.bot_strength(state, seat))
    return partial(chores.play_for_bot, seen=live_hand(state), seat=seat, action=action)


async def hints_for(queue: HintQueue, state: TableState, seat: int, player: int | None) -> list[Hint]:
    view, strength = _view(state, seat), Strength.STRONG if state.terms.strong_hints else Strength.PLAIN
    position = live_hand(state).id, seat, strength, msgspec.json.encode(view)
    return await queue.hints(player, position, partial(_ask, bot_pool.hints, state, view, strength))


def _view(state: TableState, seat: int) -> Any:
    with engine.must_succeed:
        return state.game.view(live_hand(state).position, seat)


async def _ask(job: Callable[[str, Any, Strength], T], state: TableState, view: Any, strength: Strength) -> T:
    try:
        return await bot_pool.bots.ask(job, state.game_slug, view, strength)
    except OSError:
        raise  # no process could be started, which is the site's fault
    except Exception as error:
        raise engine.EngineFault from error
