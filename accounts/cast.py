"""The teahouse's regulars, whom its bots play. Their faces are drawn by scripts/bot_portraits.py."""

from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from accounts.voices import Voice


class Character(NamedTuple):
    key: str
    name: str  # in English
    voice: Voice
    tempo: float  # how long they take over a move; 1 on average


# Logs and the archive store a character's place in this list, so add only at its end.
CAST = (
    Character("qian", gettext_noop("Boss Qian"), Voice.MAN, 1.0),
    Character("guihua", gettext_noop("Aunt Guihua"), Voice.WOMAN, 0.9),
    Character("six", gettext_noop("Little Six"), Voice.YOUTH, 0.8),
    Character("qiao", gettext_noop("Miss Qiao"), Voice.GIRL, 0.95),
    Character("sun", gettext_noop("Doctor Sun"), Voice.MAN, 1.2),
    Character("jin", gettext_noop("Granny Jin"), Voice.WOMAN, 1.2),
    Character("bai", gettext_noop("Scholar Bai"), Voice.YOUTH, 1.15),
    Character("tang", gettext_noop("Candy Tang"), Voice.GIRL, 0.85),
    Character("skipper", gettext_noop("Old Skipper"), Voice.MAN, 0.9),
    Character("liu", gettext_noop("Madam Liu"), Voice.WOMAN, 1.05),
)


def of_bot(character: int | None, seat: int) -> int:
    """Up to 0.2.0 a bot had no character. It stays "Bot 1" or "Bot 2", and has the number -1 or -2."""
    return -1 - seat if character is None else character


def character(number: int) -> Character:
    """A game with more seats than there are characters goes round again."""
    return CAST[number % len(CAST)]


def face_of(number: int) -> str:
    """Its static file."""
    return f"chaguan/portraits/{'bot' if number < 0 else f'bot-{character(number).key}'}.svg"


def name_of(number: int) -> str:
    """In the active language. Show it only beside a mark that says that this is a bot."""
    if number < 0:
        return gettext("Bot %(number)s") % {"number": -number}
    name, round_ = gettext(character(number).name), number // len(CAST)
    return f"{name} {round_ + 1}" if round_ else name


def marked_name(number: int) -> str:
    return name_of(number) if number < 0 else gettext("%(name)s (bot)") % {"name": name_of(number)}
