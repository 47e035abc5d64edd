import uuid
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import LogEntry
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.staff import log
from chaguan.stale_forms import Version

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

    def overrules(self) -> object:
        """The decision that it would undo. If that changes while the form is open, it is asked again."""
        return None

    @property
    def version(self) -> Version:
        return Version(self.overrules())

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and self.version.differs_from(self.data):
            self.add_error(None, _("This has changed since you opened the page. Look, and send it again."))

    def act(self) -> str:
        """Do it, and say what was done, as a `log.phrase`. May raise a Refusal."""
        raise NotImplementedError

    @property
    def logged_under(self) -> Model:
        return self.target

    def perform(self) -> LogEntry:
        outcome = self.act()
        if reason := self.cleaned_data.get("reason"):
            outcome = log.phrase(_("%(outcome)s Reason: %(reason)s"), outcome=outcome, reason=reason)
        return log.record(self.staff, self.logged_under, outcome)


def reason_field(help_text: Any) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=200, help_text=help_text)
