from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import names
from chaguan.staff.cells import worded


class MergingForm(forms.ModelForm):  # type: ignore[type-arg]
    """Saves only what was edited on its page, so that an old tab never undoes a newer change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.overtaken: list[str] = []
        if self.is_bound and not any(key.startswith("initial-") for key in self.data):
            return
        for field in self.fields.values():
            field.show_hidden_initial = self.instance.pk is not None
        if self.is_bound and self.instance.pk and isinstance(self.data, QueryDict):
            self.data = self._merged(self.data.copy())

    def _merged(self, data: QueryDict) -> QueryDict:
        for name, field in self.fields.items():
            drawn_as, present = self[name].html_initial_name, self[name].initial
            drawn = field.hidden_widget().value_from_datadict(data, self.files, drawn_as)
            value = field.prepare_value(present)
            texts = [str(each) for each in (value if isinstance(value, list) else [value])]
            if not self[name]._has_changed():  # type: ignore[attr-defined]
                data.setlist(name, texts)
            elif field.has_changed(present, drawn) and field.has_changed(present, self[name].data):
                self.overtaken.append(name)
            data.setlist(drawn_as, texts)
        return data

    def clean(self) -> Any:
        for name in self.overtaken:
            message = _(
                "Since you opened this page, it was changed to: %(value)s. Save again to overrule that."
            )
            self.add_error(name, message % {"value": worded(self[name].initial)})
        return super().clean()


class PlayerForm(MergingForm):
    class Meta:
        labels = {"is_active": _("Account is open"), "is_superuser": _("Owner"), "groups": _("Staff roles")}
        widgets = {"groups": forms.CheckboxSelectMultiple}
        help_texts = {
            "is_active": _("Untick to close the account. Its hands and ledger entries are kept."),
            "is_superuser": _("An owner can do everything, and appoints the staff."),
            "groups": _("Any role lets the player into the back office."),
        }

    username = UsernameField(label=_("Name"), max_length=150)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:  # a guest's name, or one given on the command line, may stay
            names.validate_name(name)
            if not names.SHORTEST <= len(name) <= names.LONGEST:
                message = _("A name has %(least)d to %(most)d characters.")
                raise ValidationError(message, params={"least": names.SHORTEST, "most": names.LONGEST})
            names.check_name_is_free(name, self.instance.pk)
        return name


class NewPlayerForm(PlayerForm, BaseUserCreationForm):  # type: ignore[type-arg]
    pass
