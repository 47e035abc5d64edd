from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SkillConfig(AppConfig):
    name = "chaguan.skill"
    verbose_name = _("Skill")

    def ready(self) -> None:
        for module_with_a_job in ("ratings.follower", "reviewing"):
            import_module(f"{self.name}.{module_with_a_job}")
