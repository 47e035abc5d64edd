"""What the site serves as a whole, outside any app."""

from django.apps import apps
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

# The games' catalogues come through LOCALE_PATHS. Naming the apps keeps the admin's out.
_OUR_APPS = [
    app.name
    for app in apps.get_app_configs()
    if app.name.startswith(("chaguan", "accounts")) and app.label != "office"
]

javascript_catalog = cache_control(no_cache=True)(JavaScriptCatalog.as_view(packages=_OUR_APPS))


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here for pages that name no icon, such as JSON from the API."""
    return redirect(static("chaguan/icon-192.png"))


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"chaguan/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": _("Chaguan"),
        "description": _("Card games of Zhejiang"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f4ecd8",
        "theme_color": "#33200f",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
