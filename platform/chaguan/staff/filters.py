"""The filters beside the lists. They are the only way in which an address can narrow one."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chaguan.staff.days import days_ago, start_of
from chaguan.tables.models import Room
from chaguan.tables.wording import game_name
from games import registry

Options = Mapping[str, tuple[Any, Q]]  # a label and a condition, by the value in the address


class Filter(SimpleListFilter):
    preset: str | None = None  # stands in for "All", where that would make no sense

    def value(self) -> str | None:
        return super().value() or self.preset

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1 if self.preset else 0 :]

    def options(self) -> Options:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        self.offered = self.options()
        return [(value, label) for value, (label, _condition) in self.offered.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        if value is None:
            return queryset
        if value not in self.offered:
            raise IncorrectLookupParameters
        return queryset.filter(self.offered[value][1])


def choice(
    parameter: str, label: Any, make_options: Callable[[], Options], default: str | None = None
) -> type[Filter]:
    class Choice(Filter):
        title, parameter_name, preset = label, parameter, default

        def options(self) -> Options:
            return make_options()

    return Choice


def kind(kinds: Any) -> type[Filter]:
    return choice("kind", _("kind"), lambda: {each.value: (each.label, Q(kind=each)) for each in kinds})


def when(field: str, label: Any) -> type[Filter]:
    class When(Filter):
        """Also takes any one day, such as 2026-12-25, which is how the dashboard links to its lists."""

        title, parameter_name = label, "when"

        def options(self) -> Options:
            options = {
                "today": (_("Today"), between(days_ago(0), 1)),
                "yesterday": (_("Yesterday"), between(days_ago(1), 1)),
                "week": (_("The last 7 days"), between(days_ago(6), 7)),
                "month": (_("The last 30 days"), between(days_ago(29), 30)),
            }
            try:
                day = date.fromisoformat(self.value() or "")
            except ValueError:
                return options
            return options | {str(day): (day, between(day, 1))} if date.min < day < date.max else options

    def between(first: date, days: int) -> Q:
        return Q(**{f"{field}__gte": start_of(first), f"{field}__lt": start_of(first + timedelta(days))})

    return When


def _rooms() -> Options:
    rooms = {room.slug: (room, Q(room=room)) for room in Room.objects.all()}
    return {**rooms, "(private)": (_("Private table"), Q(room=None))}


GAME = choice(
    "game", _("game"), lambda: {slug: (game_name(slug), Q(game=slug)) for slug in registry.installed()}
)
ROOM = choice("room", _("room"), _rooms)
