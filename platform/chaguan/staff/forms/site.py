import unicodedata
from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.clubs.texts import one_line
from chaguan.site import pasted_words
from chaguan.site.models import Invitation


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {"announcement": forms.Textarea({"rows": 3})}

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def clean_contact(self) -> str:
        return one_line(self.cleaned_data["contact"])

    def clean_icp_number(self) -> str:
        return _filing_number(self.cleaned_data["icp_number"])

    def clean_police_number(self) -> str:
        return _filing_number(self.cleaned_data["police_number"])


def _filing_number(typed: str) -> str:
    number = one_line(unicodedata.normalize("NFKC", typed))
    if number and not any(map(str.isdigit, number)):
        raise ValidationError(gettext("Type the whole number, with its digits."), "invalid")
    return number


class WordListForm(forms.ModelForm):  # type: ignore[type-arg]
    words = forms.CharField(
        label=_("Words"),
        required=False,
        widget=forms.Textarea({"rows": 20}),
        help_text=_(
            "Paste them one to a line, or with commas between them. A chat line or a new name that has one "
            "is refused, whatever its case, width or spacing, and in Simplified or Traditional form."
        ),
    )

    def clean_words(self) -> str:
        return "\n".join(pasted_words.read(self.cleaned_data["words"]))


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    days = forms.IntegerField(
        label=_("Days that it lasts"),
        initial=7,
        min_value=1,
        max_value=3650,
        required=False,
        help_text=_("Leave it empty for no limit."),
    )

    def save(self, *args: Any, **kwargs: Any) -> Invitation:
        if days := self.cleaned_data["days"]:
            self.instance.expires_at = timezone.now() + timedelta(days=days)
        invitation: Invitation = super().save(*args, **kwargs)
        return invitation
