from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.clubs import access, members, running, texts
from chaguan.clubs.models import INSIDE, Club
from chaguan.staff.actions.base import StaffAction, reason_field
from chaguan.staff.log import phrase
from chaguan.stale_forms import MergingForm


class ClubAction(StaffAction[Club]):
    permission = "clubs.change_club"

    def applies(self) -> bool:
        return self.target.closed_at is None


class Reword(MergingForm, ClubAction):
    slug, title = "reword", _("Change the name or notice")
    explanation = _("For words that should not stand. The club's managers can change them again.")
    name = forms.CharField(label=_("The club's name"), max_length=texts.LONGEST_NAME)
    notice = forms.CharField(
        label=_("Notice for the members"),
        max_length=texts.LONGEST_NOTICE,
        required=False,
        widget=forms.Textarea,
    )
    reason = reason_field(_("For the staff log."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"name": self.target.name, "notice": self.target.notice}
        for name in ("submission", "reason"):
            self.fields[name].show_hidden_initial = False

    def clean_name(self) -> str:
        return texts.club_name(self.cleaned_data["name"])

    def clean_notice(self) -> str:
        return texts.notice(self.cleaned_data["notice"])

    def act(self) -> str:
        name, notice = self.cleaned_data["name"], self.cleaned_data["notice"]
        running.change_settings(self.target.pk, None, name=name, notice=notice)
        return phrase(_("Changed the words of the club %(old)s, now %(new)s."), old=self.target, new=name)


class NewOwner(ClubAction):
    slug, title = "owner", _("Hand the club over")
    explanation = _("For a club whose owner is gone. The old owner stays on as a manager.")
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"))
    reason = reason_field(_("For the staff log."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        inside = self.target.memberships.listed().filter(role__in=INSIDE).values("player")
        heirs = Player.objects.filter(pk__in=inside, is_guest=False).exclude(pk=self.target.owner_id)
        self.fields["player"].queryset = heirs.order_by("username")  # type: ignore[attr-defined]

    def present_state(self) -> str:
        return phrase(_("Its owner is now %(name)s."), name=self.target.owner)

    def overrules(self) -> object:
        return self.target.owner_id

    def act(self) -> str:
        player = self.cleaned_data["player"]
        members.set_owner(access.lock(self.target.pk), player)
        return phrase(_("Handed the club %(club)s to %(name)s."), club=self.target, name=player)


class CloseClub(ClubAction):
    slug, title = "close", _("Close the club")
    explanation = _("Its tables close without scoring, and its members lose its page. This cannot be undone.")
    reason = reason_field(_("For the staff log."))

    def act(self) -> str:
        running.close(self.target.pk, None)
        return phrase(_("Closed the club %(club)s."), club=self.target)
