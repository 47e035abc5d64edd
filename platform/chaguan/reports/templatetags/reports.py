"""For the table's page: `{% load reports %}`."""

from django import template

from chaguan.reports.forms import ReportForm

register = template.Library()


@register.simple_tag
def report_form() -> ReportForm:
    return ReportForm(auto_id="report-%s")
