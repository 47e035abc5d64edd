from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.staff.actions.base import StaffAction
from chaguan.staff.actions.players import Ban, Mute, PlayerAction
from chaguan.tables.models import Report


def _mark_handled(report: Report) -> None:
    """With everyone else's reports of the same line."""
    Report.objects.filter(line=report.line_id).update(handled=True)


class AgainstAuthor(PlayerAction):
    returns_to_list = True

    @property
    def player(self) -> Player:
        assert isinstance(self.target, Report)
        return self.target.line.player

    def present_state(self) -> str:
        return _("They said: %(text)s") % {"text": self.target.line.text}

    def act(self) -> str:
        _mark_handled(self.target)
        return super().act()


class MuteAuthor(AgainstAuthor, Mute):
    title = _("Mute the author")


class BanAuthor(AgainstAuthor, Ban):
    title = _("Ban the author")


class Dismiss(StaffAction[Report]):
    slug, title, permission = "dismiss", _("Dismiss the report"), "tables.change_report"
    explanation = _("The report is marked as handled, and nothing happens to the author.")
    returns_to_list = True

    def applies(self) -> bool:
        return not self.target.handled

    def act(self) -> str:
        _mark_handled(self.target)
        return str(_("Dismissed the report."))
