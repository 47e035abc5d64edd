"""Skill ratings, which are only read here. Reversing a hand takes it out of them."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from chaguan.skill.models import Rating
from chaguan.staff import filters
from chaguan.staff.admin.books import BookAdmin
from chaguan.tables.wording import game_name
from chaguan.web.spreadsheets import Row


@admin.register(Rating)
class RatingAdmin(BookAdmin):
    list_display = ["whose", "game_played", "estimate", "floor", "hands", "boards"]
    list_filter = [filters.GAME]
    search_fields = ["game"]
    exports_times = False
    search_help_text = _("Any part of a name.")
    ordering = ["-floor", "player_id", "game"]
    sortable_by = ["estimate", "floor", "hands", "boards"]
    export_heading = [
        _("player"),
        _("game"),
        _("skill rating"),
        pgettext_lazy("rating", "margin"),
        _("Hands played"),
        _("boards"),
    ]

    def export_rows(self, obj: Rating) -> Iterator[Row]:
        yield obj.player.username, game_name(obj.game), obj.rating, obj.margin, obj.hands, obj.boards

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return Rating.objects.select_related("player")

    @admin.display(description=_("skill rating"), ordering="mu")
    def estimate(self, rating: Rating) -> str:
        return f"{rating.rating} ± {rating.margin}"
