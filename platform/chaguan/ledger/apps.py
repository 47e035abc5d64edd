from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class LedgerConfig(AppConfig):
    name = "chaguan.ledger"
    verbose_name = _("Coins")

    def ready(self) -> None:
        from chaguan.ledger.wallets import welcome

        post_save.connect(welcome, sender=settings.AUTH_USER_MODEL)
