"""The names and nicknames that players may choose."""

import re
import unicodedata
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import ratelimits
from accounts.models import LOOKALIKES, Player

SHORTEST, LONGEST = 2, 20

# Other apps' checks of a name or nickname. Each may raise a ValidationError.
screens: list[Callable[[str], None]] = []

# Other alphabets would let "Вot" pass for "Bot", and SQLite and PostgreSQL disagree on their capitals.
_LETTER = "A-Za-z0-9\u3007\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
_WELL_FORMED = re.compile(f"[{_LETTER}][{_LETTER}_·-]*")
_GAP = "[ _·-]*"
_SPELLINGS = {"o": "[o0]", "i": "[il1]", "l": "[il1]", "m": "(m|rn)"}
_STAFF_WORDS = ["admin", "administrator", "staff", "moderator", "official"]
_RESERVED_WORDS = ["guest", "bot", "robot", "system", *_STAFF_WORDS]


def _any_spelling(words: list[str]) -> str:
    return "|".join(_GAP.join(_SPELLINGS.get(letter, letter) for letter in word) for word in words)


_RESERVED_IN_ENGLISH = re.compile(f"^({_any_spelling(_RESERVED_WORDS)})(?![a-z])", re.IGNORECASE)
_RESERVED_IN_CHINESE = re.compile(
    "^([游遊]客|官方|系[统統])|[机機]器人|管理[员員]|客服|版主|站[长長]|已[注註][销銷]"
)
# Anywhere in a nickname, as a word: "TeaStaff", but not "Falstaff" nor the surname 上官.
_STAFF_IN_ENGLISH = re.compile(f"((?<![A-Za-z])|(?=[A-Z]))(?i:{_any_spelling(_STAFF_WORDS)})s?(?![a-z])")
_STAFF_IN_CHINESE = re.compile("(?<!上)官方|工作人[员員]|[运運][营營]")


def validate_name(name: str) -> None:
    _validate(name, is_well_formed=bool(_WELL_FORMED.fullmatch(name)))


def check_name_is_free(name: str, own_id: int | None) -> None:
    holders = Player.objects.named(name), Player.objects.resembling(name, "nickname")
    if any(players.exclude(pk=own_id or 0).exists() for players in holders):
        raise name_taken()
    if Player.objects.resembling(name, "refused_nickname").filter(pk=own_id or 0).exists():
        raise _removed_by_staff()


def name_taken() -> ValidationError:
    return ValidationError(_("Somebody already has that name."), "unique")


def checked_nickname(typed: str, player: Player) -> str:
    """The nickname to store; blank for none. Unlike a name, it may be one character, or hold spaces."""
    nickname = " ".join(unicodedata.normalize("NFKC", typed).split())
    if nickname in ("", player.username):
        return ""
    if nickname == player.nickname:
        return nickname
    if len(nickname) > LONGEST:
        raise ValidationError(
            _("A nickname has at most %(most)d characters.") % {"most": LONGEST}, "max_length"
        )
    if player.is_muted:
        raise ValidationError(_("You cannot take a new nickname while you are muted."), "muted")
    _validate(nickname, is_well_formed=bool(_WELL_FORMED.fullmatch(nickname.replace(" ", "_"))))
    if _STAFF_IN_ENGLISH.search(nickname) or _STAFF_IN_CHINESE.search(_likeness(nickname)):
        raise _reserved()
    if _likeness(nickname) == _likeness(player.refused_nickname):
        raise _removed_by_staff()
    for field in ("username", "nickname"):
        if Player.objects.resembling(nickname, field).exclude(pk=player.pk).exists():
            raise _nickname_taken()
    return nickname


def introduce(player: Player, nickname: str, portrait: str) -> None:
    """Save a checked nickname and a portrait. Raises a ValidationError if somebody took the name just now."""
    if nickname != player.nickname:
        ratelimits.spend("nickname_by_player", player.pk)
    before = player.nickname, player.portrait
    player.nickname, player.portrait, player.needs_introduction = nickname, portrait, False
    try:
        with transaction.atomic():
            player.save(update_fields=["nickname", "portrait", "needs_introduction"])
    except IntegrityError:
        player.nickname, player.portrait = before
        raise _nickname_taken() from None


def reset_nickname(player: Player) -> None:
    """For staff. The player is asked for another, and cannot take this one again."""
    player.refused_nickname, player.nickname, player.needs_introduction = player.nickname, "", True
    player.save(update_fields=["refused_nickname", "nickname", "needs_introduction"])


def _validate(name: str, *, is_well_formed: bool) -> None:
    if not is_well_formed:
        raise ValidationError(
            _("Use Chinese characters, the letters A to Z and digits, with _ or - between them."), "invalid"
        )
    if _RESERVED_IN_ENGLISH.search(name) or _RESERVED_IN_CHINESE.search(_likeness(name)):
        raise _reserved()
    for screen in screens:
        screen(name)


def _likeness(name: str) -> str:
    likeness = name.lower()
    for old, new in LOOKALIKES.items():
        likeness = likeness.replace(old, new)
    return likeness


def _reserved() -> ValidationError:
    return ValidationError(_("That name could be taken for a guest, a bot or the staff."), "reserved")


def _removed_by_staff() -> ValidationError:
    return ValidationError(_("The operators have removed this nickname. Choose another."), "refused")


def _nickname_taken() -> ValidationError:
    return ValidationError(
        _("Somebody has that name, or one very like it. Add a character or two."), "unique"
    )
