"""/healthz and /metrics.

They are answered ahead of the other middleware, because a monitor asks one process by its own address, over
plain HTTP, where the site's host check and its redirect to HTTPS would turn it away.
"""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from accounts.middleware import View
from chaguan.tables.models import Room


def answer_probes(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            return health(request)
        if request.path_info == "/metrics" and _may_read_metrics(request):
            return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
        return get_response(request)

    return middleware


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Redis is left out: play goes on without it, so its loss must not take every process out of service."""
    try:
        Room.objects.exists()
    except Error:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})


def _may_read_metrics(request: HttpRequest) -> bool:
    offered = request.headers.get("Authorization", "")
    return bool(settings.METRICS_TOKEN) and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
