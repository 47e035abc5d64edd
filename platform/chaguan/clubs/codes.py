"""A club's code: making one, and reading one as people type or paste it."""

import re
import secrets
import unicodedata

from chaguan.clubs.models import CODE_DIGITS, Club
from games.refusals import N_, Refusal

LONGEST_TEXT = 500

_LINK = re.compile(rf"/clubs/join/([0-9]{{{CODE_DIGITS}}})(?![0-9])")
_ADDRESS = re.compile(r"https?://[!-~]*")
_WHOLE = re.compile(rf"(?<![0-9])[0-9]{{{CODE_DIGITS}}}(?![0-9])")
_GROUPED = re.compile(r"[0-9]+(?:[\s\-‐‑‒–—―−_.,·、。/]+[0-9]+)*")


def new_code() -> str:
    """With no leading zero, which a spreadsheet or a JSON number would lose."""
    while True:
        code = str(10 ** (CODE_DIGITS - 1) + secrets.randbelow(9 * 10 ** (CODE_DIGITS - 1)))
        if not Club.objects.filter(code=code).exists():
            return code


def club_named_in(text: str) -> Club:
    """The open club whose code or link is in the text, which may be a whole invitation."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("not_found", N_("That is too long to be a club's code or invitation."))
    if club := Club.objects.filter(code=_code_in(text), closed_at=None).first():
        return club
    raise Refusal("not_found", N_("No club has that code. Ask your friend for the present one."))


def _code_in(text: str) -> str:
    text = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    if link := _LINK.search(text.lower()):
        return link[1]
    text = _ADDRESS.sub(" ", text)
    joined = (re.sub("[^0-9]", "", group) for group in _GROUPED.findall(text))
    codes: set[str] = set(_WHOLE.findall(text)) or {digits for digits in joined if len(digits) == CODE_DIGITS}
    if len(codes) > 1:
        raise Refusal("not_found", N_("That holds more than one code. Type the one that you want."))
    if not codes:
        raise Refusal("not_found", N_("A club's code has eight digits."))
    return codes.pop()
