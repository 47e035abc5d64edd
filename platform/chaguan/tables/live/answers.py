"""Answering one client's messages."""

from functools import partial
from typing import Any, assert_never

from chaguan.tables import bot_pool
from chaguan.tables.live import messages
from chaguan.tables.live.client import Client
from chaguan.tables.live.table import LiveTable
from chaguan.tables.rules import commands
from chaguan.tables.storage import chat
from games.advice import Strength
from games.refusals import N_, Malformed, Refusal


async def answer(table: LiveTable, client: Client, message: messages.Message) -> None:  # noqa: C901
    """Raises a Refusal or Malformed."""
    player = client.player
    match message:
        case messages.Act(hand, nth, action):
            await table.submit(lambda draft: commands.act(draft, player, hand, nth, action))
            client.credit_move()
        case messages.Ready(entropy):
            await table.submit(partial(commands.ready, player=player, entropy=entropy or ""))
        case messages.Autoplay(on):
            await table.submit(partial(commands.set_autoplay, player=player, on=on))
        case messages.Leave(hand_id):
            await table.submit(partial(commands.leave, player=player, hand_id=hand_id))
        case messages.AddBot():
            await table.submit(partial(commands.add_bot, player=player))
        case messages.RemoveBot(seat):
            await table.submit(partial(commands.remove_bot, player=player, seat=seat))
        case messages.Dissolve(agree):
            await table.submit(partial(commands.vote, player=player, dissolve=agree))
        case messages.Hint():
            await _hint(table, client)
        case messages.Preview(ref, action):
            _preview(table, client, ref, action)
        case messages.Chat(text, phrase):
            await _chat(table, client, text, phrase)
        case messages.Report(line):
            await table.hub.background.run(chat.report, table.state.id, client.credentials.player_id, line)
            client.send("reported", line=line)
        case messages.Ping():
            client.send("pong")
        case _:
            assert_never(message)


async def _hint(table: LiveTable, client: Client) -> None:
    if table.state.hand is None or table.state.seat_of(client.player) not in table.state.hand.to_act:
        await table.refresh()  # before refusing
    state = table.state
    seat, hand = commands.seat_of(state, client.player), commands.live_hand(state)
    if seat not in hand.to_act:
        raise Refusal("not_your_turn", N_("It is not your turn."))
    strength = Strength.STRONG if state.terms.strong_hints else Strength.PLAIN
    hints = await bot_pool.bots.ask(
        bot_pool.hints, state.game_slug, state.game.view(hand.position, seat), strength
    )
    actions, values = [hint.action for hint in hints], [hint.value for hint in hints]
    client.send("hint", hand=hand.id, nth=hand.nth[seat], actions=actions, values=values)


def _preview(table: LiveTable, client: Client, ref: int, action: dict[str, Any]) -> None:
    state = table.state
    try:
        seat, hand = commands.seat_of(state, client.player), commands.live_hand(state)
        preview = state.game.preview(state.game.view(hand.position, seat), state.game.read_action(action))
    except Refusal as refusal:
        client.send("preview", ref=ref, preview=None, refusal=client.describe(refusal))
    else:
        client.send("preview", ref=ref, preview=preview, refusal=None)


async def _chat(table: LiveTable, client: Client, text: str, phrase: str | None) -> None:
    state = table.state
    seat = commands.seat_of(state, client.player)
    if phrase is not None and phrase not in chat.PHRASES:
        raise Malformed("unknown phrase")
    text = text if phrase is None else chat.PHRASES[phrase]
    said = await table.hub.background.run(chat.say, state.id, client.player, text)
    line = {"id": said.pk, "seat": seat, "name": said.player.username, "text": said.text}
    table.hub.broadcast(["chat", state.id, line, phrase is not None])
