from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "chaguan.clubs"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        from chaguan.clubs.organiser import ClubOrganiser
        from chaguan.tables import organisers

        organisers.register("club", ClubOrganiser)
