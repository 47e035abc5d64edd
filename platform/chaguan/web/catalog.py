"""The translations that scripts use, as a script for each language."""

from functools import cache

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.functional import lazy
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from chaguan.web.fingerprints import fingerprint

PLAIN_ROUTE = "language/catalog.js"  # follows the request's language, and so is asked for each time
LANGUAGE_BY_FILE = {f"catalogs/{language}.js": language for language, _ in settings.LANGUAGES}

# The games' catalogues come through LOCALE_PATHS. Naming the apps keeps the admin's out.
_OUR_APPS = [
    app.name
    for app in apps.get_app_configs()
    if app.name.startswith(("chaguan", "accounts")) and app.label != "office"
]

view = cache_control(no_cache=True)(JavaScriptCatalog.as_view(packages=_OUR_APPS))


@cache
def script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=_OUR_APPS).get(HttpRequest()).content


def _route() -> str:
    language = translation.get_language()
    name = f"catalogs/{language}.js"
    if settings.DEBUG or name not in LANGUAGE_BY_FILE:
        return PLAIN_ROUTE
    return f"{settings.STATIC_URL}{fingerprint(script(language))}/{name}".lstrip("/")


# Django works a lazy route out for each language. So `{% url "javascript-catalog" %}` names the script of the
# page's own language, among the static files.
lasting_route = lazy(_route, str)()
