import uuid
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.staff.models import Submission
from games.refusals import N_, Refusal

TargetT = TypeVar("TargetT", bound=Model)


class StaffAction(forms.Form, Generic[TargetT]):
    slug: ClassVar[str]
    title: ClassVar[Any]
    explanation: ClassVar[Any]  # what will happen, read before confirming
    permission: ClassVar[str]
    returns_to_list: ClassVar[bool] = False

    submission = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, target: TargetT, staff: Player, data: Any = None) -> None:
        super().__init__(data)
        self.target, self.staff = target, staff

    def is_allowed(self) -> bool:
        return self.staff.has_perm(self.permission)

    def applies(self) -> bool:
        """Whether there is anything to do."""
        return True

    def present_state(self) -> str:
        """Anything worth knowing while filling in the form."""
        return ""

    def act(self) -> str:
        """Do it, and say what was done. May raise a Refusal."""
        raise NotImplementedError

    @property
    def logged_under(self) -> Model:
        return self.target

    @transaction.atomic
    def perform(self) -> str:
        _submission, is_new = Submission.objects.get_or_create(pk=self.cleaned_data["submission"])
        if not is_new:
            raise Refusal("done_already", N_("This form was sent before, and has been carried out once."))
        outcome = self.act()
        if reason := self.cleaned_data.get("reason"):
            outcome = _("%(outcome)s Reason: %(reason)s") % {"outcome": outcome, "reason": reason}
        LogEntry.objects.log_actions(self.staff.pk, [self.logged_under], CHANGE, outcome)
        return outcome


def reason_field(help_text: Any) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=200, help_text=help_text)
