"""The operator's settings in a page or a mail: `{% load site %}`."""

import re
from urllib.parse import quote

from django import template
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.html import format_html

from chaguan.site import current
from chaguan.site.models import Settings

register = template.Library()


@register.simple_tag
def site_settings() -> Settings:
    return current.settings()


@register.simple_tag
def site_name() -> str:
    return current.settings().title


@register.filter
def as_contact(contact: str) -> str:
    """A link if it is an e-mail address and nothing more."""
    try:
        validate_email(contact)
    except ValidationError:
        return contact
    return format_html('<a href="mailto:{}">{}</a>', quote(contact, safe="@"), contact)


@register.filter
def digits(number: str) -> str:
    return re.sub("[^0-9]", "", number)
