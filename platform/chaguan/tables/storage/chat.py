"""Talk at the table, and reports of it."""

import unicodedata

from accounts import ratelimits
from accounts.models import Player
from chaguan.tables.models import ChatLine, Report
from chaguan.tables.models.chat import LONGEST_LINE
from games.refusals import N_, Refusal

PHRASES = {
    "hello": N_("Hello, everyone!"),
    "hurry": N_("Hurry up, the tea is getting cold."),
    "thinking": N_("Let me think."),
    "well_played": N_("Well played!"),
    "bad_cards": N_("What dreadful cards."),
    "sorry": N_("Sorry, my mistake."),
    "again": N_("One more hand!"),
    "goodbye": N_("I must go. See you next time."),
}

# Control characters, line breaks, and the marks that would reverse the text around them.
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def say(table_id: str, player_id: int, text: str) -> ChatLine:
    text = "".join(" " if _is_unfit(character) else character for character in text).strip()
    if not 0 < len(text) <= LONGEST_LINE:
        raise Refusal("bad_line", N_("A line must have 1 to %(most)d characters."), most=LONGEST_LINE)
    player = Player.objects.get(pk=player_id)
    if player.is_muted:
        raise Refusal("muted", N_("The operators have muted you for now."))
    ratelimits.spend("chat_by_player", player_id)
    return ChatLine.objects.create(table_id=table_id, player=player, text=text)


def report(table_id: str, player_id: int, line_id: int) -> None:
    ratelimits.spend("report_by_player", player_id)
    if not ChatLine.objects.filter(pk=line_id, table_id=table_id).exists():
        raise Refusal("no_such_line", N_("Nobody said that at this table."))
    Report.objects.get_or_create(line_id=line_id, reporter_id=player_id)


def _is_unfit(character: str) -> bool:
    return (
        unicodedata.category(character) in _UNPRINTABLE or unicodedata.bidirectional(character) in _REORDERING
    )
