"""How long guests are kept, and the mail server, which only resets passwords and confirms addresses."""

from django.core.exceptions import ImproperlyConfigured

from chaguan.settings.environment import env, number
from chaguan.settings.security import ALLOWED_HOSTS

KEEP_GUESTS_DAYS = number("CHAGUAN_KEEP_GUESTS_DAYS", 30, least=0)  # 0 for ever

HAS_MAIL_SERVER = bool(env.str("CHAGUAN_EMAIL_URL", ""))
EMAIL_TIMEOUT = 10
PASSWORD_RESET_TIMEOUT = 3600

if HAS_MAIL_SERVER:
    _server = env.email_url("CHAGUAN_EMAIL_URL")
    if not (_server["EMAIL_HOST"] and _server["EMAIL_PORT"]):
        raise ImproperlyConfigured("CHAGUAN_EMAIL_URL must be like smtp+ssl://USER:PASSWORD@HOST:465")
    if "*" in ALLOWED_HOSTS:  # a link is built on the request's Host, which a thief could set to their own
        raise ImproperlyConfigured("CHAGUAN_EMAIL_URL needs CHAGUAN_ALLOWED_HOSTS to name the site's hosts")
    EMAIL_HOST, EMAIL_PORT = _server["EMAIL_HOST"], _server["EMAIL_PORT"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _server["EMAIL_HOST_USER"], _server["EMAIL_HOST_PASSWORD"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _server.get("EMAIL_USE_TLS", False), _server.get("EMAIL_USE_SSL", False)
    DEFAULT_FROM_EMAIL = env.str("CHAGUAN_EMAIL_FROM", EMAIL_HOST_USER or "")
    if "@" not in DEFAULT_FROM_EMAIL:
        raise ImproperlyConfigured("CHAGUAN_EMAIL_FROM must be the address that mail is sent from")
