from collections.abc import Iterable
from itertools import chain

from django.contrib.admin.models import CHANGE, LogEntry
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext

from chaguan.web.spreadsheets import Row, csv_response


def export(
    request: HttpRequest, name: str, title: str, heading: Row, rows: Iterable[Row]
) -> StreamingHttpResponse:
    """A CSV download, noted in the staff log."""
    assert request.user.pk
    message = " ".join(
        [gettext("Exported as CSV."), *(f"{key}={value}" for key, value in request.GET.items())]
    )
    LogEntry.objects.create(
        user_id=request.user.pk, action_flag=CHANGE, object_repr=title, change_message=message
    )
    lines = chain([[capfirst(str(label)) for label in heading]], rows)
    return csv_response(request, f"{name}-{timezone.localdate()}.csv", lines)
