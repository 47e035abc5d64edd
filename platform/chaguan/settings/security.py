"""The secret key, hosts, cookies, the content security policy and rate limits."""

import os
import secrets
import tempfile
from contextlib import suppress

from chaguan.settings.environment import DATA_DIR, env


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists():
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linking a finished file means that processes which start together all read one whole key.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


SECRET_KEY = os.environ.get("CHAGUAN_SECRET_KEY") or _stored_secret_key()

ALLOWED_HOSTS = env.list("CHAGUAN_ALLOWED_HOSTS", default=["*"])
HTTPS = env.bool("CHAGUAN_HTTPS", False)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
# Over plain HTTP browsers ignore this header, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a guest has nothing else to come back with

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

RATE_LIMITS = env.bool("CHAGUAN_RATE_LIMITS", True)
METRICS_TOKEN = os.environ.get("CHAGUAN_METRICS_TOKEN", "")
