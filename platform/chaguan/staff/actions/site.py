from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.site import maintenance
from chaguan.site.models import LONGEST_NOTE, Invitation, Settings
from chaguan.staff.actions.base import StaffAction
from chaguan.staff.log import phrase
from chaguan.tables.storage.maintenance import hands_running


class StartMaintenance(StaffAction[Settings]):
    slug, title, permission = "start-maintenance", _("Start maintenance"), "site.change_settings"
    explanation = _(
        "Running hands finish, and no more are dealt. Seats and matches are kept, "
        "and the clocks of tournaments stop."
    )
    note = forms.CharField(
        label=_("A word for the players"),
        max_length=LONGEST_NOTE,
        required=False,
        help_text=_("Such as when the site will be back."),
    )

    def applies(self) -> bool:
        return not self.target.in_maintenance

    def present_state(self) -> str:
        return gettext("Hands running now: %(count)d") % {"count": hands_running()}

    def act(self) -> str:
        note = " ".join(self.cleaned_data["note"].split())
        maintenance.start(note)
        return phrase(_("Started maintenance. %(note)s"), note=note)


class EndMaintenance(StaffAction[Settings]):
    slug, title, permission = "end-maintenance", _("End maintenance"), "site.change_settings"
    explanation = _("Tables deal again by themselves, and tournaments get back the time that they lost.")

    def applies(self) -> bool:
        return self.target.in_maintenance

    def overrules(self) -> object:
        return self.target.maintenance_since

    def act(self) -> str:
        maintenance.end()
        return phrase(_("Ended maintenance."))


class Withdraw(StaffAction[Invitation]):
    slug, title, permission = "withdraw", _("Withdraw the invitation"), "site.change_invitation"
    explanation = _("Its code stops working. The accounts that it has made stay.")

    def applies(self) -> bool:
        return self.target.is_usable

    def act(self) -> str:
        Invitation.objects.filter(pk=self.target.pk).update(withdrawn=True)
        return phrase(_("Withdrew the invitation %(invitation)s."), invitation=self.target)
