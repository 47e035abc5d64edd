from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ArchiveConfig(AppConfig):
    name = "chaguan.archive"
    verbose_name = _("Finished hands")

    def ready(self) -> None:
        from chaguan.archive.filing import file_hand
        from chaguan.tables.signals import record_hand

        record_hand.connect(file_hand)
