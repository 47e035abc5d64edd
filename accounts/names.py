"""The names that players may choose."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 20

# Other alphabets would let "Вot" pass for "Bot", and SQLite and PostgreSQL disagree on their capitals.
_LETTER = "A-Za-z0-9\u3007\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
_WELL_FORMED = re.compile(f"[{_LETTER}][{_LETTER}_·-]*")
_RESERVED = re.compile(
    r"^(guest|bot|robot|admin|administrator|staff)(?![a-z])|^[游遊]客|[机機]器人|管理[员員]", re.IGNORECASE
)


def validate_name(name: str) -> None:
    if not _WELL_FORMED.fullmatch(name):
        raise ValidationError(
            _("Use Chinese characters, the letters A to Z and digits, with _ or - between them."), "invalid"
        )
    if _RESERVED.search(name):
        raise ValidationError(_("That name could be taken for a guest, a bot or the staff."), "reserved")
