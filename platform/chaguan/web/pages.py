"""What the site serves as a whole, outside any app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from chaguan.web import catalog

javascript_catalog = catalog.view


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here for pages that name no icon, such as JSON from the API."""
    return redirect(static("chaguan/icon-192.png"))


def manifest(request: HttpRequest, name: str = "") -> JsonResponse:
    # With no fingerprint: a phone takes an icon at a new address for a new icon, and asks its owner about it.
    folder = f"{settings.STATIC_URL}chaguan"
    icons = [
        {"src": f"{folder}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": name or _("Chaguan"),
        "description": _("Card games of Zhejiang"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f4ecd8",
        "theme_color": "#33200f",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
