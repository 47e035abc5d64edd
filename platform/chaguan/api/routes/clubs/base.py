from typing import Any

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from chaguan.api.access import MayPlay
from chaguan.api.base import Route
from chaguan.clubs import access
from chaguan.clubs.models import Club


class ClubRoute(Route):
    """Reading needs only to be a member. Changing anything needs a token that can play, too."""

    def get_permissions(self) -> list[Any]:
        return [] if self.request.method in SAFE_METHODS else [MayPlay()]


def club_of(request: Request, pk: str) -> Club:
    return access.member(pk, request.user.pk).club
