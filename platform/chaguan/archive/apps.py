from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ArchiveConfig(AppConfig):
    name = "chaguan.archive"
    verbose_name = _("Finished hands")

    def ready(self) -> None:
        from chaguan.archive.filing import file_hand
        from chaguan.archive.matches.played import close_match, open_match
        from chaguan.archive.queries import describe_hands
        from chaguan.ledger import hooks
        from chaguan.tables.signals import record_closing, record_hand, record_opening

        hooks.hands.describe = describe_hands
        record_opening.connect(open_match)
        record_hand.connect(file_hand)
        record_closing.connect(close_match)
