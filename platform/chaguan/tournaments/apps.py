from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "chaguan.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from chaguan.archive import hooks
        from chaguan.tables import organisers
        from chaguan.tournaments import access, results
        from chaguan.tournaments.organiser import TournamentOrganiser

        organisers.register("tournament", TournamentOrganiser)
        hooks.tournaments.visible_to = lambda viewer: access.visible_to(viewer).values("pk")
        hooks.tournaments.board_of = results.board_of
        hooks.audits.append(results.audit)
        for module in ("jobs", "receivers"):
            import_module(f"{self.name}.{module}")
