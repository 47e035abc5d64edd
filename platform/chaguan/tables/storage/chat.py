"""Talk at the table."""

import unicodedata
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts import ratelimits
from accounts.models import Player
from chaguan.site import words
from chaguan.tables import sanctions
from chaguan.tables.models import ChatLine
from chaguan.tables.models.chat import LONGEST_LINE
from chaguan.tables.phrases import PHRASES
from chaguan.tables.reactions import GIFTS, STICKERS
from chaguan.tables.rules.state import TableState
from games.refusals import N_, Refusal

Line = dict[str, Any]  # the fields of a `chat` message

LINES_KEPT = 50

CLIP_TEXT = N_("Voice message")
_PHRASE_CODES = {text: code for code, text in PHRASES.items()}

# Control characters, line breaks, and the marks that would reverse the text around them.
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def say(state: TableState, seat: int, text: str) -> Line:
    player = _speaker(state, seat)
    return as_line(keep(state, seat, player, allowed(player, text)))


def show_sticker(state: TableState, seat: int, sticker: str) -> Line:
    player = _speaker(state, seat)
    check_speaker(player)
    return as_line(keep(state, seat, player, STICKERS[sticker], reaction=sticker))


def send_gift(state: TableState, seat: int, gift: str, to: int) -> Line:
    receiver = state.seats[to] if to != seat and 0 <= to < len(state.seats) else None
    if receiver is None:
        raise Refusal("no_receiver", N_("Nobody else sits in that seat now."))
    player = _speaker(state, seat)
    check_speaker(player)
    ratelimits.spend("gift_by_player", player.pk)
    said = keep(state, seat, player, GIFTS[gift], reaction=gift, to_seat=to, to_player_id=receiver.who.player)
    return as_line(said)


def keep(state: TableState, seat: int, player: Player, text: str, **fields: Any) -> ChatLine:
    nickname = state.occupant(seat).who.name if state.policy.organiser else ""
    return ChatLine.objects.create(
        table_id=state.id, player=player, seat=seat, nickname=nickname, text=text, **fields
    )


def allowed(player: Player, text: str) -> str:
    """The text as it is to be kept. Raises a Refusal or RateLimited."""
    text = printable(text)
    if not 0 < len(text) <= LONGEST_LINE:
        raise Refusal("bad_line", N_("A line must have 1 to %(most)d characters."), most=LONGEST_LINE)
    check_speaker(player)
    if text not in PHRASES.values():
        words.refuse_listed(text, "listed_word")
    return text


def check_speaker(player: Player) -> None:
    if player.is_muted:
        raise sanctions.mute_refusal(player)
    ratelimits.spend("chat_by_player", player.pk)


def history(table_id: str) -> list[Line]:
    return [as_line(said) for said in latest(ChatLine.objects.filter(table_id=table_id))]


def latest(lines: QuerySet[ChatLine]) -> list[ChatLine]:
    """Oldest first."""
    return list(lines.select_related("player").order_by("-pk")[:LINES_KEPT])[::-1]


def translated(line: Line) -> Line:
    """The site's own words are stored in English, and read in the active language."""
    if code := _PHRASE_CODES.get(line["text"]):
        return line | {"text": gettext(line["text"]), "phrase": code}
    if "sticker" in line or "gift" in line:
        return line | {"text": gettext(line["text"])}
    return line | {"text": gettext(CLIP_TEXT)} if "seconds" in line else line


def in_words(said: ChatLine) -> str:
    """For the staff, in the active language."""
    text: str = translated(as_line(said))["text"]
    if said.to_seat is not None:
        seat = gettext("seat %(number)d") % {"number": said.to_seat + 1}
        return f"{text} → {said.to_player.display_name if said.to_player else seat}"
    return f"{text} {said.seconds:g}″" if said.seconds else text


def printable(text: str) -> str:
    return "".join(" " if _is_unfit(character) else character for character in text).strip()


def as_line(said: ChatLine) -> Line:
    line = {"id": said.pk, "seat": said.seat, "player": said.player_id, "name": said.name, "text": said.text}
    if said.to_seat is not None:
        return line | {"gift": said.reaction, "to": said.to_seat, "to_player": said.to_player_id}
    if said.reaction:
        return line | {"sticker": said.reaction}
    return line | {"seconds": said.seconds} if said.seconds else line


def _speaker(state: TableState, seat: int) -> Player:
    return Player.objects.get(pk=state.occupant(seat).player)


def _is_unfit(character: str) -> bool:
    return (
        unicodedata.category(character) in _UNPRINTABLE or unicodedata.bidirectional(character) in _REORDERING
    )
