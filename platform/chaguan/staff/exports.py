from collections.abc import Iterable
from itertools import chain

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.staff import log
from chaguan.web.spreadsheets import Row, csv_response


def export(
    request: HttpRequest,
    name: str,
    title: object,
    heading: Row,
    rows: Iterable[Row],
    *,
    has_times: bool = False,
) -> StreamingHttpResponse:
    """A CSV download, noted in the staff log. With `has_times`, a last column names their zone."""
    assert isinstance(request.user, Player)
    asked = "".join(f" {key}={value}" for key, value in request.GET.items())
    log.record(request.user, title, format_lazy("{}{}", _("Exported as CSV."), asked))
    if has_times:
        heading, rows = [*heading, _("Time zone")], map(_with_zone, rows)
    lines = chain([[capfirst(str(label)) for label in heading]], rows)
    return csv_response(request, f"{name}-{timezone.localdate()}.csv", lines)


def _with_zone(row: Row) -> Row:
    return [*row, settings.TIME_ZONE]
