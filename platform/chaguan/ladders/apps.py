from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LaddersConfig(AppConfig):
    name = "chaguan.ladders"
    verbose_name = _("Ladders")
