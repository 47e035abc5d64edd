import json
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.staff import filters
from chaguan.staff.admin.base import StaffAdmin
from chaguan.staff.cells import badge, link, page_of
from chaguan.staff.forms.rooms import form_for
from chaguan.tables.models import Room
from chaguan.tables.option_fields import label_of, option_fields
from chaguan.tables.rules.terms import checked_options
from games import registry
from games.contract import AnyGame
from games.options import options_of
from games.refusals import Refusal


@admin.register(Room)
class RoomAdmin(StaffAdmin):
    list_display = [
        "__str__",
        "is_playable",
        "ranking",
        "coins_a_point",
        "fee_a_hand",
        "coins_to_sit",
        "seats",
        "bots",
    ]
    list_filter = [filters.GAME]
    ordering = ["id"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if game := _game_of(request, None):
            return super().add_view(request, form_url, {"subtitle": gettext(game.name)})
        context = {"title": _("Which game is the new room for?"), "opts": self.opts}
        return render(request, "staff/choose_game.html", self.admin_site.each_context(request) | context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and self.has_view_or_change_permission(request):
            for room in Room.objects.filter(is_open=True, game__in=list(registry.installed())):
                _warn_of_faults(request, room)
        return super().changelist_view(request, extra_context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if request.method == "GET" and context["original"]:
            _warn_of_faults(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return super().has_change_permission(request) and (obj is None or obj.game in registry.installed())

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        """A room that has been played in is closed instead."""
        return super().has_delete_permission(request) and not (
            obj and (obj.tables.exists() or obj.hands.exists())
        )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        game = _game_of(request, None)
        return {"seats": game.default_seats, "turn_seconds": game.turn_seconds} if game else {}

    def get_form(
        self, request: HttpRequest, obj: Room | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        game = _game_of(request, obj)
        return super().get_form(request, obj, change, **kwargs | ({"form": form_for(game)} if game else {}))

    def get_fieldsets(self, request: HttpRequest, obj: Room | None = None) -> Any:
        game = _game_of(request, obj)
        rules = ["seats", *["stake"] * (not game or not game.stake_follows_levels)]
        is_editable = obj is None or self.has_change_permission(request, obj)
        rules += option_fields(game) if game and is_editable else ["options"]
        note = _(
            "Changes apply from the next deal. A hand in progress keeps the terms that it was dealt with."
        )
        help_fields = ["bots_after", "bot_strength", "strong_hints"]
        help_fields += ["card_counter"] * (not game or game.has_card_counter)
        return [
            (None, {"fields": ["slug", "kind", "name", "is_open"], "description": note}),
            (_("Points and coins"), {"fields": ["ranked", "rate", "fee", "least_balance"]}),
            (_("Rules"), {"fields": rules}),
            (_("Clocks"), {"fields": ["turn_seconds", "away_seconds"]}),
            (_("Bots and help"), {"fields": help_fields}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Room | None = None) -> Any:
        return ["slug"] if obj else []  # open tables and other people's programs know the room by it

    @admin.display(description=_("open"), boolean=True)
    def is_playable(self, room: Room) -> bool:
        return room.is_playable

    @admin.display(description=_("Ladders"), ordering="ranked")
    def ranking(self, room: Room) -> str:
        return badge(_("Ranked") if room.ranked else _("Unranked"), quiet=not room.ranked)

    @admin.display(description=_("rate"))
    def coins_a_point(self, room: Room) -> str:
        return f"{room.rate:,}" if room.ranked else "-"

    @admin.display(description=_("service fee"))
    def fee_a_hand(self, room: Room) -> str:
        return f"{room.fee:,}" if room.ranked else "-"

    @admin.display(description=_("least balance"))
    def coins_to_sit(self, room: Room) -> str:
        return f"{room.coins_to_sit:,}" if room.ranked else "-"

    @admin.display(description=_("Bots"))
    def bots(self, room: Room) -> str:
        if room.bots_after is None:
            return gettext("People only")
        return gettext("%(strength)s, after %(seconds)d s") % {
            "strength": room.get_bot_strength_display(),
            "seconds": room.bots_after if room.problem else room.terms().bots_after,
        }


def _warn_of_faults(request: HttpRequest, room: Room) -> None:
    """As an upgrade of the site or of a game can leave them."""
    if problem := room.problem:
        text = gettext(
            "%(room)s is closed: its settings no longer fit its game. Check and save it. %(problem)s"
        )
        problem = _dropped_options(room) or problem
    elif problem := _refused_settings(room):
        text = gettext("%(room)s has a setting that does not act as it reads. Check and save it. %(problem)s")
    else:
        return
    facts = {"room": link(page_of(room), room), "problem": escape(problem)}
    messages.warning(request, mark_safe(escape(text) % facts))


def _dropped_options(room: Room) -> str:
    game = registry.installed().get(room.game)
    if game is None or not isinstance(room.options, dict):
        return ""
    labels = {option.key: label_of(game, option) for option in options_of(game.options_type)}
    dropped = []
    for key, value in room.options.items():
        try:
            checked_options(game, {key: value})
        except Refusal:
            dropped.append(f"{labels.get(key, key)} = {json.dumps(value, ensure_ascii=False)}")
    return (
        gettext("The game no longer has: %(options)s.") % {"options": ", ".join(dropped)} if dropped else ""
    )


def _refused_settings(room: Room) -> str:
    try:
        room.clean_fields(exclude=["options"])
        reasons = room.without_effect()
    except ValidationError as error:
        reasons = {name: texts[0] for name, texts in error.message_dict.items()}
    return " ".join(
        gettext("%(option)s: %(value)s")
        % {"option": capfirst(field.verbose_name), "value": reasons[field.name]}
        for field in Room._meta.fields
        if field.name in reasons
    )


def _game_of(request: HttpRequest, room: Room | None) -> AnyGame | None:
    return registry.installed().get(room.game if room else request.GET.get("game", ""))
